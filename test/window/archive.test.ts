import { existsSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser'
import { scratchFolder } from '../support/files'
import { call, failure } from '../support/logs/claude-code'
import {
  button,
  command,
  editedProject,
  eventually,
  exchange,
  isInView,
  rowTitles,
  serve,
  sharedBrowser,
  titleOf,
  writeTask,
} from './support'

const TOTALS = 'Why are the totals off'
const FEED = 'The feed’s name has drifted'
const CAUSE = 'The totals **drifted** because each line was rounded (twice).'
const filler = (lines) => Array.from({ length: lines }, (_, at) => `Paragraph ${at} says little.`).join('\n\n')

/** The cause is deep in a long reply, far from the end of its conversation. */
function twoConversations() {
  const home = scratchFolder()
  const [ask, ...answer] = exchange(TOTALS, `${filler(60)}\n\n${CAUSE}\n\n${filler(60)}`)
  const run = [call('t1', 'Bash', { command: 'ls' }), failure('t1', 'Exit code 1\nrounded (twice) again')]
  const later = Array.from({ length: 80 }, (_, at) => exchange('ok', `Step ${at} is done.`)).flat()
  const name = { type: 'custom-title', customTitle: TOTALS }
  const log = writeTask(home, editedProject('shop'), 1, [ask, ...run, ...answer, ...later, name])
  writeTask(home, editedProject('blog'), 2, exchange(FEED, '已经把订阅源改名了。'))
  return { home, log }
}

const highlighted = (page) => page.evaluate(() => [...CSS.highlights.get('found')].map(String))
const currentMessage = (page) => page.locator('.messages [aria-current]')
const searchFor = (page, text) => page.getByRole('searchbox', { name: 'Search tasks' }).fill(text)

describeInBrowser('searching and the archive', () => {
  const open = sharedBrowser()
  async function openArchived(home) {
    const page = await open((await serve(home)).url)
    await page.getByText(/^Watching/).waitFor()
    await page.getByText(/^Archive on · \d/).waitFor()
    return page
  }

  test('results come while typing with the words marked, and Enter opens the conversation at them', async () => {
    const page = await openArchived(twoConversations().home)
    const marks = () => page.locator('.task-row mark').allTextContents()
    await page.keyboard.press('/')
    await page.keyboard.type('drift')
    await eventually(marks).toEqual(['drift', 'drift'])

    await page.getByRole('combobox', { name: 'Who said it' }).selectOption({ label: 'The agent' })
    await eventually(() => rowTitles(page)).toEqual([TOTALS])
    await page.getByRole('searchbox').press('Enter')
    await eventually(() => isInView(currentMessage(page).locator('strong', { hasText: 'drifted' }))).toBe(true)
    expect(await highlighted(page)).toEqual(['drift'])

    await searchFor(page, '改名')
    await eventually(marks).toEqual(['改名'])
    await page.getByRole('combobox', { name: 'Project' }).selectOption({ label: 'shop' })
    await page.getByText('No task matches').waitFor()
  })

  test('find steps through a conversation, opening what is folded, and takes any text as text', async () => {
    const page = await openArchived(twoConversations().home)
    const { keyboard } = page
    const position = () => page.locator('.find').getByRole('status').textContent()
    await eventually(() => titleOf(page)).toBe(TOTALS)
    await keyboard.press('f')
    await keyboard.type('Rounded (tw')
    await eventually(position).toBe('1 of 2')
    await eventually(() => isInView(currentMessage(page).getByText('again'))).toBe(true)
    await keyboard.press('Enter')
    await eventually(() => isInView(currentMessage(page).getByText('because each line'))).toBe(true)
    expect(await position()).toBe('2 of 2')
    await keyboard.press('Enter')
    expect(await position()).toBe('1 of 2')
    await keyboard.press('Shift+Enter')
    expect(await position()).toBe('2 of 2')

    await keyboard.press('Escape')
    await keyboard.press('ControlOrMeta+f')
    await keyboard.type('.*')
    await eventually(position).toBe('No match')
    expect(await highlighted(page)).toEqual([])
  })

  test('a task whose log is gone says so, is still read, and is forgotten only after asking', async () => {
    const { home, log } = twoConversations()
    const page = await openArchived(home)
    rmSync(log)
    await page.getByText('This comes from the archive').waitFor()
    await page.getByRole('treeitem', { name: TOTALS }).getByRole('img', { name: 'From the archive' }).waitFor()
    await page.keyboard.press('4')
    await page.getByText('Step 79 is done.').waitFor()

    await command(page, 'Forget…')
    await page.getByText('this is the only copy').waitFor()
    await page.keyboard.press('Enter')
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    expect(await rowTitles(page)).toContain(TOTALS)

    await button(page, 'More actions').click()
    await page.getByRole('menuitem', { name: 'Forget…' }).click()
    await button(page, 'Forget').click()
    await eventually(() => rowTitles(page)).toEqual([FEED])
    await eventually(() => titleOf(page)).toBe(FEED)
    await searchFor(page, 'rounded')
    await page.getByText('No task matches').waitFor()
  })

  test('forgetting a project leaves its logs and the other projects alone', async () => {
    const { home, log } = twoConversations()
    const page = await openArchived(home)
    await eventually(() => titleOf(page)).toBe(TOTALS)
    await command(page, 'Forget the whole project…')
    await button(page.getByRole('dialog', { name: 'Forget the project shop?' }), 'Forget').click()
    await eventually(() => rowTitles(page)).toEqual([FEED])
    expect(existsSync(log)).toBe(true)
  })

  test('the settings remove nothing until that is confirmed, and switch the archive off', async () => {
    const { home } = twoConversations()
    writeTask(home, editedProject('attic'), 40 * 24 * 60, exchange('Sweep up', 'The dust has drifted.'))
    const page = await openArchived(home)
    const snippets = () => page.locator('.task-row mark').count()
    await searchFor(page, 'drifted')
    await eventually(snippets).toBe(3)

    await page.getByRole('button', { name: 'Archive on' }).click()
    await page.getByRole('combobox', { name: 'Keep them for' }).selectOption({ label: '30 days' })
    await button(page, 'Cancel').click()
    await page.getByRole('combobox', { name: 'Leave out projects' }).selectOption({ label: 'shop' })
    await button(page, 'Remove them').click()
    await eventually(snippets).toBe(2)
    await page.getByRole('combobox', { name: 'Keep them for' }).selectOption({ label: '30 days' })
    await button(page, 'Remove them').click()
    await eventually(snippets).toBe(1)

    await page.getByRole('switch', { name: 'Keep conversations' }).click()
    await page.keyboard.press('Escape')
    await page.getByRole('button', { name: 'Archive off' }).waitFor()
  })
})
