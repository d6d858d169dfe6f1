import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser'
import { scratchFolder, writeFiles } from '../support/files'
import { call, prompt, result } from '../support/logs/claude-code'
import { describeWithTmux, startTmux } from '../support/recorder'
import {
  button,
  cutOffSteps,
  editedProject,
  eventually,
  exchange,
  homeWithTasks,
  isInView,
  noteLine,
  noteSection,
  rowTitles,
  serve,
  sessionId,
  sharedBrowser,
  statusOf,
  store,
  titleOf,
  writeTask,
} from './support'

const ROUND = 'Round the cart total'
const COUPONS = 'Make coupons expire'
const TAXES = 'Show taxes on the receipt'
const QUESTION = 'Should expired coupons be hidden, or shown greyed out?'

const row = (page, title) => page.getByRole('treeitem', { name: title })
const headings = (page) => page.locator('.group-heading .truncate').allTextContents()
const sessionTitles = (page) => page.locator('.session strong').allTextContents()

describeInBrowser('the inbox', () => {
  const open = sharedBrowser()
  const openHome = async (home, options = {}) => open((await serve(home)).url, options)

  test('a row tells its repository, branch and stage, and a question is shown whole', async () => {
    const home = scratchFolder()
    const shop = editedProject()
    writeTask(home, shop, 1, exchange(COUPONS, `They expire now.\n\n${QUESTION}`))
    writeTask(
      home,
      shop,
      2,
      cutOffSteps(shop, ROUND).map((step) => ({ ...step, gitBranch: 'fix/cents' })),
    )
    const page = await openHome(home)
    await eventually(() => headings(page)).toEqual(['Stalled', 'Your turn'])
    await eventually(() => row(page, ROUND).textContent()).toMatch(/Interrupted.*uncommitted.*shop fix\/cents/)
    expect(await row(page, COUPONS).textContent()).toContain(QUESTION)

    await page.keyboard.press('j')
    await eventually(() => statusOf(page)).toContain('Asked you')
    expect(await page.locator('.question').textContent()).toBe(QUESTION)
    await page.keyboard.press('d')
    await eventually(() => headings(page)).toEqual(['Stalled', 'Dismissed'])
  })

  test('sessions are linked into one row with a timeline, and unlinked, by keyboard', async () => {
    const page = await openHome(homeWithTasks(ROUND, COUPONS, TAXES).home)
    const { keyboard } = page
    await eventually(() => titleOf(page)).toBe(ROUND)
    await keyboard.press('l')
    await keyboard.type('taxes')
    await keyboard.press('Enter')
    await eventually(() => sessionTitles(page)).toEqual([TAXES, ROUND])
    expect(await rowTitles(page)).toEqual([ROUND, COUPONS])
    await row(page, ROUND).getByRole('img', { name: '2 sessions' }).waitFor()

    await page.reload()
    await page.getByRole('tab', { name: 'Sessions 2' }).click()
    await page.locator('.session').first().press('Enter')
    await page.getByRole('article').filter({ hasText: TAXES }).waitFor()
    expect(await row(page, ROUND).getAttribute('aria-selected')).toBe('true')

    await keyboard.press('5')
    await page.getByText('Linked by you').waitFor()
    await page.getByRole('button', { name: 'Unlink' }).press('Enter')
    await eventually(() => rowTitles(page)).toEqual([ROUND, COUPONS, TAXES])
  })

  test('the note of a chain leads to the message in the earlier session', async () => {
    const { home } = homeWithTasks(ROUND, `${TAXES}. Do not touch the fonts.`)
    store(home, 'link', `claude-code:${sessionId(2)}`, { to: `claude-code:${sessionId(1)}`, not: [], at: Date.now() })
    const page = await openHome(home)
    await button(noteLine(noteSection(page, 'constraints'), 'Do not touch the fonts.'), 'earlier session').click()
    await eventually(() => page.locator('.messages [aria-current]').textContent()).toContain(TAXES)
    expect(await page.locator('.task-notices').textContent()).toContain('Carried on in Claude Code')
  })

  test.each([
    ['Link them', ['Tidy up the imports']],
    ['Not the same', [ROUND]],
  ])('a stall that may have been carried on is settled with "%s"', async (answer, shown) => {
    const home = scratchFolder()
    const shop = editedProject()
    const [request, ...ending] = exchange('Tidy up the imports', 'Done.')
    const edit = call('e1', 'Edit', {
      file_path: join(shop, 'src', 'cart.js'),
      old_string: 'export',
      new_string: 'export ',
    })
    writeTask(home, shop, 1, [request, edit, result('e1', 'Updated.'), ...ending])
    writeTask(home, shop, 20, cutOffSteps(shop, ROUND))
    const page = await openHome(home)
    await eventually(() => page.locator('.task-notices').textContent()).toMatch(
      /May have been carried on in.*Tidy up.*cart\.js/,
    )
    await button(page, answer).click()
    await page.getByText('May have been carried on in', { exact: true }).waitFor({ state: 'detached' })
    await eventually(() => rowTitles(page)).toEqual(shown)
  })

  test('grouping by repository is remembered from one run to the next', async () => {
    const { home } = homeWithTasks(ROUND, COUPONS)
    const first = await serve(home)
    const page = await open(first.url, { expectedErrors: /Failed to load resource/ })
    await eventually(() => titleOf(page)).toBe(ROUND)
    await page.keyboard.press('g')
    await eventually(() => headings(page)).toEqual(['project-1', 'project-2'])
    await first.stop()
    await page.goto((await serve(home)).url)
    await eventually(() => headings(page)).toEqual(['project-1', 'project-2'])
  })

  test('says what happened since the last look, once', async () => {
    const { home, workspaces } = homeWithTasks(ROUND)
    const blog = editedProject('blog')
    writeTask(home, blog, 2, exchange(COUPONS, QUESTION))
    writeTask(home, blog, 3, exchange(TAXES, 'Done.'))
    writeTask(home, blog, 4, exchange('Rename the feed', 'Done.'))
    writeTask(home, workspaces[0], 600, exchange('Seen yesterday', 'Done.'))
    store(home, 'seen', 'look', { at: Date.now() - 8 * 3_600_000, running: [] })
    const page = await openHome(home)
    const counts = page.locator('.news-counts button')
    await eventually(() => counts.allTextContents()).toEqual(['1 stalled', '1 your turn', '2 finished'])
    await counts.last().press('Enter')
    await eventually(() => rowTitles(page)).toEqual([TAXES, 'Rename the feed'])
    await button(page, 'Close the summary').click()
    await eventually(() => rowTitles(page)).toEqual([ROUND, COUPONS])

    await Promise.all([page.waitForResponse(/\/look$/), page.reload()])
    await page.locator('.note').waitFor()
    expect(await counts.count()).toBe(0)
  })

  test('the action is in view in a small window, above a long plan', async () => {
    const home = scratchFolder()
    const shop = editedProject()
    const plan = `# Rounding\n\n${Array.from({ length: 60 }, (_, at) => `${at + 1}. Round line ${at} of the receipt.`).join('\n')}`
    const planning = [
      prompt(ROUND),
      call('p1', 'ExitPlanMode', { plan }),
      result('p1', 'User has approved your plan.', { plan }),
    ]
    writeTask(home, shop, 1, [...planning, ...cutOffSteps(shop, `Go on. ${'Mind the refunds. '.repeat(60)}`)])
    const page = await openHome(home, { viewport: { width: 900, height: 600 } })
    expect(await noteSection(page, 'next-step').textContent()).toContain('npm test')
    expect(await isInView(noteSection(page, 'next-step'))).toBe(true)
    expect(await isInView(noteSection(page, 'goal').locator('.note-line', { hasText: 'Round line 0' }))).toBe(true)
  })

  describeWithTmux('after a reboot', () => {
    test('Restore all reopens the ticked sessions in their folders, and a failure stops none', async () => {
      const { home, workspaces } = homeWithTasks(ROUND, 'Lose the folder', COUPONS, TAXES)
      rmSync(workspaces[1], { recursive: true })
      const { tmux, TMUX } = startTmux()
      const bin = writeFiles(scratchFolder(), { claude: '#!/bin/sh\necho "$2" > resumed\nexec cat\n' })
      chmodSync(join(bin, 'claude'), 0o755)
      const { url } = await serve(home, [], { PATH: `${bin}${delimiter}${process.env.PATH}`, TMUX })
      const page = await open(url)
      await page.getByText('4 cut off together').waitFor()
      await page.keyboard.press('a')
      await page.getByRole('checkbox', { name: COUPONS }).press('Space')
      await page.keyboard.press('Enter')
      await button(page, 'Done').waitFor()

      const opened = 'Opened in tmux.'
      const outcomes = await page.getByRole('dialog').getByRole('status').allTextContents()
      expect(outcomes).toEqual([opened, expect.stringContaining('folder is gone'), '', opened])
      const resumed = (folder) =>
        existsSync(join(folder, 'resumed')) && readFileSync(join(folder, 'resumed'), 'utf8').trim()
      await eventually(() => workspaces.map(resumed)).toEqual([sessionId(1), false, false, sessionId(4)])
      expect(tmux('list-windows').trim().split('\n')).toHaveLength(3)
    })
  })
})
