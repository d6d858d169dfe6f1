import axe from 'axe-core'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser'
import { scratchFolder } from '../support/files'
import { button, command, serve, sharedBrowser } from './support'

const tab = (name) => (page) => page.getByRole('tab', { name }).click()
const key = (name) => (page) => page.keyboard.press(name)
const click = (name) => (page) => button(page, name).click()

async function checkANote(page) {
  await button(page, 'Check a note…').click()
  await page.getByRole('textbox').fill('I changed src/nothing.ts, and all tests pass.')
  await button(page, 'Check').click()
}

async function unfoldTheNote(page) {
  const folded = page.locator('.note [aria-expanded="false"]')
  while ((await folded.count()) > 0) await folded.first().click()
}

async function showNotices(page) {
  await tab('Conversation')(page)
  await page.getByRole('switch', { name: 'Show notices' }).click()
}

async function find(page) {
  await key('f')(page)
  await page.keyboard.type('cent')
}

/** Each screen: how to get there from the one before, and something that shows it is ready. */
const SCREENS = [
  ['first screen', () => {}, '.folder-line'],
  ['handoff', click('Try sample tasks'), '.screen:has(.news-counts) .note-line'],
  ['handoff, unfolded', unfoldTheNote, '.note .fold-content .note-line'],
  ['details', click('Details'), '.details dl'],
  ['continue menu', click('More ways to continue'), '[role="menuitem"]'],
  ['export', click('Export…'), '[role="radiogroup"]'],
  ['check a note', checkANote, '.findings'],
  ['palette', key('ControlOrMeta+k'), '[role="option"]'],
  ['settings', click('Settings'), '.settings [role="switch"]'],
  ['shortcuts', key('?'), '.shortcuts'],
  ['lost in compaction', tab('Lost in compaction'), '.fact'],
  ['changes', tab('Changes'), '.diff-line'],
  ['conversation', showNotices, '.message[data-role="notice"]'],
  ['find', find, '.messages [aria-current]'],
  ['search results', (page) => page.getByRole('searchbox', { name: 'Search tasks' }).fill('test'), '.row-quote mark'],
  [
    'a question',
    (page) =>
      button(page, 'Clear the search')
        .click()
        .then(() => page.locator('[data-group="your-turn"]').click()),
    '.question',
  ],
  ['sessions', tab('Sessions'), '.session-link'],
  ['link', key('l'), '[role="option"]'],
  ['restore', key('a'), '.restore-row'],
  ['forget', (page) => command(page, 'Forget…'), '.named'],
  ['by repository', key('g'), '.group-heading[data-type="project"]'],
  ['bulk selection', (page) => page.locator('.row-mark').nth(1).click(), '[data-marking="true"]'],
  ['dismissed, with undo', key('d'), '.toast'],
]

async function seriousViolations(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }))
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`))
}

describeInBrowser('accessibility', () => {
  const open = sharedBrowser()

  test('axe finds no serious violation on any screen, light or dark', { timeout: 600_000 }, async () => {
    const { url } = await serve(scratchFolder())
    const page = await open(url, { viewport: { width: 1100, height: 760 }, reducedMotion: 'reduce' })
    await page.evaluate(axe.source)
    for (const [screen, go, ready] of SCREENS) {
      await go(page)
      await page.locator(ready).first().waitFor()
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme })
        expect.soft(await seriousViolations(page), `${screen}, ${colorScheme}`).toEqual([])
      }
      const overlay = page.locator('[role="dialog"], [role="menu"]')
      if ((await overlay.count()) > 0) await page.keyboard.press('Escape')
      await overlay.waitFor({ state: 'detached' })
    }
  })
})
