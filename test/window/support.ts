import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { serveHome } from '../../scripts/scratch-server.mjs'
import { UserData } from '../../src/main/store/user-data'
import { dataFolder } from '../../src/main/system/machine'
import { launchBrowser } from '../support/browser'
import { scratchFolder, writeFiles } from '../support/files'
import { call, failure, prompt, reply, result, system, writeClaudeLog } from '../support/logs/claude-code'
import { findInstalled } from '../support/programs'

const PATIENCE_MS = 30_000

/** Asks again until the expectation holds. */
export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS })

/** With only git and ps on its PATH, the server cannot start a real agent or terminal. */
export function bareEnvironment() {
  if (process.platform === 'win32') return { PATH: join(findInstalled('git.exe'), '..') }
  const bin = scratchFolder()
  for (const name of ['git', 'ps']) if (findInstalled(name)) symlinkSync(findInstalled(name), join(bin, name))
  return { PATH: bin }
}

export async function serve(home, args = [], env = bareEnvironment()) {
  const server = await serveHome(home, { args, env })
  onTestFinished(server.stop)
  return server
}

/** Puts a record into the person's data, as an earlier run would have. */
export function store(home, kind, key, value) {
  const user = new UserData(dataFolder({ home, platform: process.platform, env: {} }))
  user.set(kind, key, value)
  user.close()
}

/** One browser for the file. Any error on a page, a breach of the content policy included, fails its test. */
export function sharedBrowser() {
  let browser = null
  beforeAll(async () => {
    browser = await launchBrowser()
  })
  afterAll(() => browser?.close())

  return async function open(url, { expectedErrors = /^$/, ...options } = {}) {
    const permissions = ['clipboard-read', 'clipboard-write']
    const viewport = { width: 1200, height: 800 }
    const context = await browser.newContext({ locale: 'en-US', viewport, permissions, ...options })
    const page = await context.newPage()
    const errors = []
    page.setDefaultTimeout(PATIENCE_MS)
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    onTestFinished(async () => {
      await context.close()
      expect(errors.filter((error) => !expectedErrors.test(error))).toEqual([])
    })
    await page.goto(url)
    return page
  }
}

export const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText())
export const titleOf = (page) => page.getByRole('heading', { level: 1 }).textContent()
export const statusOf = (page) => page.locator('.status-bar').getByRole('status').textContent()
export const button = (scope, name) => scope.getByRole('button', { name, exact: true })
export const rowTitles = (page) => page.locator('.row-title').allTextContents()
export const noteLine = (page, text) => page.locator('.note-line').filter({ hasText: text })
export const noteSection = (page, heading) => page.locator(`.note-section[data-heading="${heading}"]`)

/** Whether the element lies whole within the scrolling area around it. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const [own, frame] = [element, element.closest('.scroll-area')].map((each) => each.getBoundingClientRect())
    return own.top >= frame.top && own.bottom <= frame.bottom
  })

/** Runs a command from the palette. */
export async function command(page, name) {
  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('combobox', { name: 'Command palette' }).fill(name)
  await page.getByRole('option', { name, selected: true }).waitFor()
  await page.keyboard.press('Enter')
}

/** A repository in which the cart's total has been edited and not committed. */
export function editedProject(name = 'shop') {
  const folder = writeFiles(join(scratchFolder(), name), { 'src/cart.js': 'export const total = (sum) => sum\n' })
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: folder })
  git('init', '-q', '-b', 'main')
  git('add', '.')
  git('commit', '-qm', 'Start')
  return writeFiles(folder, { 'src/cart.js': 'export const total = (sum) => Math.round(sum)\n' })
}

export const sessionId = (number) => `5e551011-0000-4000-8000-${String(number).padStart(12, '0')}`

export const exchange = (request, answer) => [prompt(request), reply(answer), system('turn_duration')]

/** The steps of a task that made that edit, and was cut off while it ran the tests again. */
export const cutOffSteps = (workspace, request) => [
  prompt(request),
  call('t1', 'Bash', { command: 'npm test' }),
  failure('t1', 'Exit code 1\n✖ rounds the total (1.2ms)\nℹ fail 1'),
  call('t2', 'Edit', {
    file_path: join(workspace, 'src', 'cart.js'),
    old_string: '=> sum',
    new_string: '=> Math.round(sum)',
  }),
  result('t2', 'Updated.'),
  call('t3', 'Bash', { command: 'npm test' }),
]

/** Task `number` ended that many minutes ago, so tasks are listed in the order of their numbers. */
export function writeTask(home, workspace, number, steps) {
  const endedAt = Date.now() - number * 60_000
  const dated = steps.map((step, at) => ({
    timestamp: new Date(endedAt - (steps.length - at) * 1000).toISOString(),
    ...step,
  }))
  return writeClaudeLog(home, workspace, dated, sessionId(number))
}

export function homeWithTasks(...requests) {
  const home = scratchFolder()
  const workspaces = requests.map((request, index) => {
    const workspace = editedProject(`project-${index + 1}`)
    writeTask(home, workspace, index + 1, cutOffSteps(workspace, request))
    return workspace
  })
  return { home, workspaces }
}
