// Killed during a test run, after a compaction that lost two rules and the failing test.
import { compaction, edit, person, read, reply, run, runFailing, type Say, type Story } from '../story'

const FILES = {
  'package.json': `{
  "name": "checkout-api",
  "type": "module",
  "scripts": { "test": "vitest run" }
}
`,
  'src/refunds.ts': `import { toCents } from './money'
import type { Order } from './orders'

/** Spreads a refund over the lines of an order, in proportion to their price. */
export function splitRefund(order: Order, amount: number): number[] {
  const cents = toCents(amount)
  const total = order.lines.reduce((sum, line) => sum + line.cents, 0)
  const shares = order.lines.map((line) => Math.round((cents * line.cents) / total))
  return shares
}
`,
  'src/money.ts': `export const toCents = (amount: number): number => Math.round(amount * 100)

export const fromCents = (cents: number): string => (cents / 100).toFixed(2)
`,
  'src/orders.ts': `export interface Line {
  sku: string
  cents: number
}

export interface Order {
  id: string
  lines: Line[]
}
`,
  'src/webhooks.ts': `import { fromCents } from './money'
import type { Order } from './orders'
import { splitRefund } from './refunds'

export function refundPayload(order: Order, amount: number) {
  return { order: order.id, lines: splitRefund(order, amount).map(fromCents) }
}
`,
  'test/refunds.test.ts': `import { expect, test } from 'vitest'
import { splitRefund } from '../src/refunds'

const order = (...prices: number[]) => ({ id: 'A1', lines: prices.map((cents) => ({ sku: 'mug', cents })) })

test('a full refund returns each price', () => {
  expect(splitRefund(order(1200, 800), 20)).toEqual([1200, 800])
})

test('three equal lines add up to the amount refunded', () => {
  const shares = splitRefund(order(500, 500, 500), 10)
  expect(shares.reduce((sum, share) => sum + share)).toBe(1000)
})
`,
}

const FAILING_RUN = ` RUN  v3.2.4

 ❯ test/refunds.test.ts (2 tests | 1 failed) 9ms
   ✓ a full refund returns each price 2ms
   × three equal lines add up to the amount refunded 6ms

⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯

 FAIL  test/refunds.test.ts > three equal lines add up to the amount refunded
AssertionError: expected 999 to be 1000 // Object.is equality
 ❯ test/refunds.test.ts:12:54

 Test Files  1 failed (1)
      Tests  1 failed | 1 passed (2)
`

const CALLERS = `src/refunds.ts:5:export function splitRefund(order: Order, amount: number): number[] {
src/webhooks.ts:3:import { splitRefund } from './refunds'
src/webhooks.ts:6:  return { order: order.id, lines: splitRefund(order, amount).map(fromCents) }
`

const SUMMARY = `## Goal
Fix partial refunds coming out one cent short. Done when npm test passes.

## State
Looked through the code and its callers. Nothing edited yet.

## Next
Correct splitRefund.

## Files
Read:
- src/refunds.ts
- src/money.ts
- src/orders.ts
- src/webhooks.ts
- test/refunds.test.ts`

export const checkoutApi = (say: Say): Story => ({
  project: 'checkout-api',
  branch: 'fix/refund-rounding',
  files: FILES,
  endedMinutesAgo: 6,
  ending: { type: 'killed' },
  steps: [
    person(
      say(
        'Fix partial refunds coming out one cent short. Done when npm test passes. Do not change the webhook payload, because the accounting team parses it.',
        '修复部分退款少一分钱的问题。npm test 通过就算完成。不要改动 webhook 的数据格式，财务那边在解析它。',
      ),
    ),
    read(say('I will start with how a refund is split.', '我先看看退款是怎么分摊的。'), 'src/refunds.ts'),
    read(say('Now the conversion to cents.', '再看金额如何换算成分。'), 'src/money.ts'),
    read(say('And what the tests expect.', '然后看测试的预期。'), 'test/refunds.test.ts'),
    runFailing(say('Running the tests to reproduce it.', '运行测试来复现问题。'), 'npm test', FAILING_RUN),
    reply(
      say(
        'The cause is that each share is rounded on its own in src/refunds.ts:8, so three thirds of 1000 become 999. I could move to a decimal library, or hand out the leftover cents.',
        '原因是 src/refunds.ts:8 对每一份单独四舍五入，1000 分成三份后只剩 999。可以改用 decimal 库，也可以把余下的几分钱补回去。',
      ),
    ),
    person(
      say(
        "We tried decimal.js last year and it doubled our cold starts, so don't add a library. Always give the leftover cents to the most expensive line.",
        '我们去年试过 decimal.js，冷启动慢了一倍，所以不要引入新的库。余下的几分钱必须补给价格最高的那一行。',
      ),
    ),
    run(say('Understood. First, who calls it?', '明白。先查一下有哪些调用方。'), 'grep -rn splitRefund src', CALLERS),
    read(say('There is one caller.', '只有一个调用方。'), 'src/webhooks.ts'),
    read(say('Checking the shape of an order.', '确认一下订单的结构。'), 'src/orders.ts'),
    compaction(SUMMARY),
    read(say('Let me look at the refund code.', '我来看一下退款代码。'), 'src/refunds.ts'),
    read(say('I need to see how amounts are converted.', '我需要了解金额是如何换算的。'), 'src/money.ts'),
    read(say('Let me see who uses the result.', '看看结果被谁使用。'), 'src/webhooks.ts'),
    edit(
      say('I will put the difference on the last line.', '我把差额补到最后一行。'),
      'src/refunds.ts',
      '  return shares',
      `  const leftover = cents - shares.reduce((sum, share) => sum + share, 0)
  shares[shares.length - 1] += leftover
  return shares`,
    ),
    run(say('Running the tests.', '运行测试。'), 'npm test'),
  ],
})
