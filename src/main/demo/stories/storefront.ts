// Says that it is finished, with two todos still open.
import { edit, person, plan, read, reply, run, type Say, type Story } from '../story'

const FILES = {
  'package.json': '{\n  "name": "storefront",\n  "scripts": { "lint": "eslint src" }\n}\n',
  'src/CartDrawer.vue': `<script setup>
defineProps({ items: Array })
defineEmits(['close'])
</script>

<template>
  <aside class="drawer">
    <div class="close" @click="$emit('close')">×</div>
    <CartLine v-for="item in items" :key="item.sku" :item="item" />
  </aside>
</template>
`,
}

export function storefront(say: Say): Story {
  const todos = [
    say('Make the close control a real button', '把关闭控件改成真正的按钮'),
    say('Close the drawer on Escape', '按 Esc 关闭抽屉'),
    say('Keep focus inside the open drawer', '抽屉打开时把焦点限制在其中'),
    say('Return focus to the cart icon on close', '关闭后把焦点还给购物车图标'),
  ]
  return {
    project: 'storefront',
    branch: 'a11y/cart-drawer',
    files: FILES,
    endedMinutesAgo: 290,
    ending: { type: 'completed' },
    steps: [
      person(
        say(
          "Make the cart drawer usable by keyboard. Don't change how it looks.",
          '让购物车抽屉可以完全用键盘操作。不要改变它的外观。',
        ),
      ),
      read(say('Reading the component.', '先看组件代码。'), 'src/CartDrawer.vue'),
      plan(say('I see four things to do.', '一共有四件事要做。'), todos, 0),
      edit(
        say('The close control first.', '先处理关闭控件。'),
        'src/CartDrawer.vue',
        `    <div class="close" @click="$emit('close')">×</div>`,
        `    <button class="close" aria-label="Close cart" @click="$emit('close')">×</button>`,
      ),
      edit(
        say('Now Escape.', '接着处理 Esc。'),
        'src/CartDrawer.vue',
        '  <aside class="drawer">',
        `  <aside class="drawer" role="dialog" aria-label="Cart" @keydown.esc="$emit('close')">`,
      ),
      plan(say('Two are done.', '已完成两项。'), todos, 2),
      run(say('Linting.', '运行 lint。'), 'npm run lint', '> lint\n> eslint src\n'),
      reply(
        say(
          'The cart drawer now has a labelled close button and closes on Escape.',
          '购物车抽屉现在有带标签的关闭按钮，也可以按 Esc 关闭。',
        ),
      ),
    ],
  }
}
