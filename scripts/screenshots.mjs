// Writes the pictures of the README and the manual to docs/images, from the sample tasks.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchBrowser } from './browser.mjs'
import { ensureBuilt, ROOT } from './project.mjs'
import { serveHome } from './scratch-server.mjs'

const PICTURES = [
  { name: 'handoff', colorScheme: 'light', tab: 'Handoff', ready: '.note-line' },
  { name: 'lost-in-compaction', colorScheme: 'dark', tab: 'Lost in compaction', ready: '.fact' },
  { name: 'sessions', colorScheme: 'light', tab: 'Sessions', ready: '.session-link', before: openQuestion },
  {
    name: 'search',
    colorScheme: 'dark',
    tab: 'Conversation',
    ready: '.messages [aria-current] .message',
    before: search,
  },
]

function openQuestion(page) {
  return page.locator('.task-row[data-group="your-turn"]').first().click()
}

async function search(page) {
  await page.getByRole('searchbox', { name: 'Search tasks' }).fill('export')
  await page.keyboard.press('Enter')
  await page.locator('[role="tree"]:focus').waitFor()
}

async function takePictures(browser, url) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 820 },
    deviceScaleFactor: 1.25,
    locale: 'en-US',
  })
  await page.goto(url)
  await page.getByText(/^Watching \d+ tasks$/).waitFor()
  await page.getByText(/^Archive on · /).waitFor()
  await page.locator('.tab .count').nth(1).waitFor()
  for (const { name, colorScheme, tab, ready, before } of PICTURES) {
    await before?.(page)
    await page.emulateMedia({ colorScheme })
    await page.getByRole('tab', { name: tab }).click()
    await page.locator(ready).first().waitFor()
    await page.getByRole('tab', { name: tab }).blur()
    const path = join(ROOT, 'docs', 'images', `${name}.png`)
    await page.screenshot({ path, animations: 'disabled' })
    console.log(path)
  }
}

ensureBuilt()
const browser = await launchBrowser()
const home = mkdtempSync(join(tmpdir(), 'carryover-screenshots-'))
let server = null
try {
  server = await serveHome(home, { args: ['--demo'], env: { LANG: 'en_US.UTF-8' } })
  await takePictures(browser, server.url)
} finally {
  await browser.close()
  await server?.stop()
  rmSync(home, { recursive: true, force: true })
}
