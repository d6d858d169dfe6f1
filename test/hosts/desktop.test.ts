// The built main and preload bundles, with the real worker and the built interface. The tests share one run of the app.
import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { CHANNELS } from '../../src/shared/channels'
import { describeInBrowser, launchBrowser } from '../support/browser'
import { runBuiltMain } from '../support/desktop'
import { app, clipboard, dialog, nativeTheme, powerMonitor, session, standIn } from '../support/electron'
import { scratchFolder } from '../support/files'
import { writeStalledTask } from './stalled-task'

const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 })
const currentWindow = () => standIn.windows.at(-1)
const trayLabels = () => standIn.trays[0].menu.map(({ label }) => label)
const menuItem = (label) => standIn.menu.flatMap(({ submenu }) => submenu).find((item) => item.label === label)

async function loadedPage() {
  const page = await soon(() => currentWindow().page ?? Promise.reject(new Error('no page yet')))
  await page.waitForURL(/bundle/)
  return page
}

const showsTask = async (name) => (await loadedPage()).getByRole('heading', { name }).waitFor()
const onBridge = async (name, ...args) =>
  (await loadedPage()).evaluate(([name, args]) => globalThis.carryover[name](...args), [name, args])
const callApi = async (name, ...args) =>
  (await loadedPage()).evaluate(([name, args]) => globalThis.carryover.api[name](...args), [name, args])

describeInBrowser('the desktop host', () => {
  beforeAll(async () => {
    standIn.context = await (await launchBrowser()).newContext({ locale: 'en-US' })
    vi.stubEnv('CARRYOVER_FROM_SHELL', '1')
    writeStalledTask('Fix R&D totals', scratchFolder())
    runBuiltMain()
    standIn.becomeReady()
    await soon(() => expect(trayLabels()[0]).toBe('1 task stalled'))
  })

  afterAll(async () => {
    app.emit('will-quit', { preventDefault: () => {} })
    await soon(() => expect(app.exit).toHaveBeenCalledWith())
    await standIn.context.browser().close()
  })

  test('shows the stalled task in a sandboxed window, with nothing refused by the content policy', async () => {
    await showsTask('Fix R&D totals')
    const locked = { sandbox: true, contextIsolation: true, nodeIntegration: false }
    expect(currentWindow().options.webPreferences).toMatchObject(locked)
    expect(standIn.pageErrors).toEqual([])
  })

  test('serves its own files under the content policy, and nothing else', async () => {
    const serve = standIn.schemes.get('app')
    const { headers } = await serve({ url: 'app://bundle/' })
    expect(headers.get('content-security-policy')).toContain("script-src 'self';")
    for (const url of ['app://other/', 'app://bundle/..%2fmain/cli.js']) expect((await serve({ url })).status).toBe(404)
  })

  test('denies permissions, new windows and leaving the page', () => {
    const { webContents } = currentWindow()
    const [answer, preventDefault] = [vi.fn(), vi.fn()]
    session.defaultSession.setPermissionRequestHandler.mock.lastCall[0](webContents, 'media', answer)
    expect(answer).toHaveBeenCalledWith(false)
    expect(session.defaultSession.setPermissionCheckHandler.mock.lastCall[0]()).toBe(false)
    expect(webContents.setWindowOpenHandler.mock.lastCall[0]()).toEqual({ action: 'deny' })
    webContents.emit('will-navigate', { url: 'file:///dropped.html', preventDefault })
    expect(preventDefault).toHaveBeenCalled()
  })

  test.each([
    ['another page', { url: 'app://other/', parent: null }],
    ['a frame inside the page', { url: 'app://bundle/', parent: {} }],
    ['a frame that is gone', null],
  ])('refuses a call from %s on every channel', async (_case, senderFrame) => {
    for (const handler of standIn.channels.values()) {
      const answer = await handler({ sender: currentWindow().webContents, senderFrame }, 'getOverview', [])
      expect(answer.problem.message).toMatch(/only its own page/)
    }
    expect([...standIn.channels.keys()]).toContain(CHANNELS.call)
  })

  test('a failure reaches the page with its code', async () => {
    expect((await callApi('getReport', 'nothing')).problem.code).toBe('no-such-task')
    expect((await onBridge('copyText', 7)).problem.code).toBe('bad-request')
  })

  test('the menu copies the note and opens the settings', async () => {
    const page = await loadedPage()
    menuItem('Copy Note').click()
    await soon(() => expect(clipboard.writeText).toHaveBeenCalledWith(expect.stringContaining('Fix R&D totals')))
    menuItem('Settings…').click()
    await page.getByRole('dialog', { name: 'Settings' }).waitFor()
    await page.keyboard.press('Escape')
    expect(standIn.pageErrors).toEqual([])
  })

  test('a file is saved where the person says, or not at all', async () => {
    const filePath = join(scratchFolder(), 'note.md')
    dialog.showSaveDialog
      .mockResolvedValueOnce({ canceled: true, filePath: '' })
      .mockResolvedValueOnce({ canceled: false, filePath })
      .mockResolvedValueOnce({ canceled: false, filePath: join(filePath, 'inside') })
    expect(await onBridge('saveFile', '../note.md', '笔记')).toEqual({ ok: true, value: null })
    expect(dialog.showSaveDialog.mock.lastCall[1].defaultPath).toBe(join(homedir(), 'note.md'))
    expect(await onBridge('saveFile', 'note.md', '笔记')).toEqual({ ok: true, value: filePath })
    expect(readFileSync(filePath, 'utf8')).toBe('笔记')
    expect((await onBridge('saveFile', 'note.md', '')).problem.file).toBe(join(filePath, 'inside'))
  })

  test('a folder is chosen in a native dialog', async () => {
    dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: ['/chosen'] }).mockResolvedValueOnce({ filePaths: [] })
    expect((await onBridge('chooseFolder')).value).toBe('/chosen')
    expect((await onBridge('chooseFolder')).value).toBeNull()
  })

  test('with the window closed, a new stall is announced once and counted', async () => {
    expect(standIn.notifications).toEqual([])
    Object.assign(currentWindow(), { bounds: { x: 40, y: 30, width: 1000, height: 700 }, maximized: true })
    await currentWindow().close()
    writeStalledTask('Speed up the search', scratchFolder(), 0)
    powerMonitor.emit('resume')
    await soon(() => expect(standIn.notifications).toHaveLength(1))
    expect(standIn.notifications[0]).toMatchObject({ title: 'Speed up the search', body: 'Interrupted · Claude Code' })
    expect(standIn.trays[0].toolTip).toBe('Carryover: 2 tasks stalled')
    expect(trayLabels().slice(1, 3)).toEqual(['Speed up the search · Interrupted', 'Fix R&&D totals · Interrupted'])
  })

  test('a notification that the system refuses is explained, once', () => {
    dialog.showMessageBox.mockClear()
    for (const _attempt of [1, 2]) standIn.notifications[0].emit('failed', {}, 'not allowed')
    expect(dialog.showMessageBox.mock.calls).toMatchObject([
      [{ detail: expect.stringMatching(/unsigned.*not allowed/s) }],
    ])
  })

  test('with notifications off, a stall is only counted', async () => {
    app.emit('activate')
    await callApi('updateSettings', { notifications: false })
    const alerted = (await loadedPage()).evaluate(
      () => new Promise((resolve) => globalThis.carryover.subscribe(({ type }) => type === 'alert' && resolve())),
    )
    writeStalledTask('Rename the module', scratchFolder(), 0)
    await alerted
    expect(trayLabels()[0]).toBe('3 tasks stalled')
    expect(standIn.notifications).toHaveLength(1)
  })

  test('a click on a notification opens its task, in a window that first has to load', async () => {
    await currentWindow().close()
    standIn.notifications[0].emit('click')
    await showsTask('Speed up the search')
    expect(currentWindow()).toMatchObject({ options: { x: 40, y: 30, width: 1000, height: 700 }, maximized: true })
  })

  test("a task in the tray's menu opens", async () => {
    standIn.trays[0].menu.find(({ label }) => label?.startsWith('Fix R&&D')).click()
    await showsTask('Fix R&D totals')
  })

  test('menus, tray and theme follow the settings', async () => {
    await callApi('updateSettings', { language: 'zh', theme: 'dark' })
    await soon(() => expect(trayLabels()[0]).toBe('3 个任务停滞'))
    expect(menuItem('设置…')).toBeDefined()
    expect(nativeTheme.themeSource).toBe('dark')
  })

  test.runIf(process.platform === 'linux')('starting at login is switched on and off', async () => {
    const entry = join(homedir(), '.config', 'autostart', 'app.carryover.Carryover.desktop')
    await callApi('updateSettings', { startAtLogin: true })
    await soon(() => expect(readFileSync(entry, 'utf8')).toContain(`"${process.cwd()}" "--hidden"`))
    await callApi('updateSettings', { startAtLogin: false })
    await soon(() => expect(existsSync(entry)).toBe(false))
  })

  test('a second launch with --demo brings up the window with the samples', async () => {
    await currentWindow().close()
    app.emit('second-instance', {}, [], '/', { demo: true })
    await soon(async () => expect((await callApi('getOverview')).value.activity.demo).toBe(true))
    await soon(() => expect(trayLabels().join()).not.toContain('Speed up the search'))
  })
})
