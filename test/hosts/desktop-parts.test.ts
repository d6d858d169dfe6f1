import { chmodSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { describeAlert } from '../../src/main/hosts/desktop/describe'
import { APP_ID } from '../../src/main/hosts/desktop/identity'
import { loginFile } from '../../src/main/hosts/desktop/login-file'
import { applicationMenu, textMenu, trayMenu } from '../../src/main/hosts/desktop/menus'
import { placeWindow } from '../../src/main/hosts/desktop/placement'
import { SavedState } from '../../src/main/hosts/desktop/saved-state'
import { shellEnvironment } from '../../src/main/hosts/desktop/shell-environment'
import { DESKTOP_WORDS } from '../../src/shared/words/desktop'
import { runBuiltMain } from '../support/desktop'
import { app, standIn } from '../support/electron'
import { scratchFolder, writeFiles } from '../support/files'

const task = (fields) => ({
  id: 'a',
  title: 'Fix it',
  agentName: 'Codex',
  status: 'error',
  unfinished: null,
  ...fields,
})

test('a second instance hands over its wish and quits, without opening anything', () => {
  app.requestSingleInstanceLock.mockReturnValueOnce(false)
  process.argv.push('--demo')
  runBuiltMain()
  expect(app.requestSingleInstanceLock).toHaveBeenCalledWith({ demo: true })
  expect(app.quit).toHaveBeenCalled()
  expect([app.eventNames(), standIn.windows]).toEqual([[], []])
})

test('only the desktop entry needs Electron, so the command runs without it', () => {
  const needsIt = (name) => /require\(["']electron["']\)/.test(readFileSync(join('out/main', name), 'utf8'))
  expect(readdirSync('out/main').filter(needsIt)).toEqual(['index.cjs'])
})

test("the built preload needs nothing that Electron's sandbox lacks", () => {
  const source = readFileSync('out/preload/index.cjs', 'utf8')
  expect(source.match(/require\(.*?\)/g)).toEqual(['require("electron")'])
  expect(source).not.toMatch(/\b(Buffer|setImmediate)\b|^import /m)
})

test('the app has one id, or Windows shows no notification and Linux no icon', () => {
  expect(readFileSync('electron-builder.yml', 'utf8')).toContain(`appId: ${APP_ID}\n`)
  expect(JSON.parse(readFileSync('package.json', 'utf8')).desktopName).toBe(`${APP_ID}.desktop`)
})

test.each(['darwin', 'win32', 'linux'])('the menus on %s offer every command once, and quitting', (platform) => {
  const sent = []
  const items = applicationMenu(DESKTOP_WORDS.zh, platform, ({ type }) => sent.push(type)).flatMap(
    ({ submenu }) => submenu,
  )
  for (const item of items) item.click?.()
  expect(sent.sort()).toEqual(Object.keys(DESKTOP_WORDS.en.command).sort())
  expect(items.map(({ role }) => role)).toEqual(expect.arrayContaining(['quit', 'paste', 'close']))
  for (const { type, label } of items) if (type !== 'separator') expect(label).toMatch(/\p{Script=Han}/u)
})

test.each([
  [0, 'No stalled tasks', 0],
  [10, '10 tasks stalled', 10],
  [13, '3 more…', 10],
])('a tray with %i tasks says "%s" and lists %i', (count, line, listed) => {
  const labels = trayMenu(Array(count).fill(task()), DESKTOP_WORDS.en, () => {}).map(({ label }) => label)
  expect(labels).toContain(line)
  expect(labels.filter((label) => label === 'Fix it · Failed')).toHaveLength(listed)
})

test('the tray lists questions apart, and offers to restore what was cut off together', () => {
  const cutOff = { ...task(), group: 'stalled', status: 'interrupted', updatedAt: '2026-03-10T12:00:00Z' }
  const asking = { ...task(), group: 'your-turn', title: 'Pick one', agentName: 'Codex' }
  const labels = (...tasks) => trayMenu(tasks, DESKTOP_WORDS.en, () => {}).flatMap(({ label }) => label ?? [])
  expect(labels(asking, cutOff).slice(0, 4)).toEqual([
    '1 task stalled',
    'Fix it · Interrupted',
    '1 question for you',
    'Pick one · Codex',
  ])
  expect(labels(cutOff, cutOff)).toContain('Restore All…')
})

test.each([
  ['a field', { isEditable: true, selectionText: '' }, ['cut', 'copy', 'paste', 'selectAll']],
  ['selected text', { isEditable: false, selectionText: 'a' }, ['copy']],
  ['anything else', { isEditable: false, selectionText: '' }, []],
])('the context menu on %s', (_case, place, expected) => {
  expect(textMenu(place, DESKTOP_WORDS.en).flatMap(({ role }) => role ?? [])).toEqual(expected)
})

test.each([
  ['en', { type: 'summary', count: 1 }, 'Carryover', '1 task stalled while Carryover was not running'],
  ['en', { type: 'limit-reset', task: task({ title: ' \n' }) }, 'Untitled task', 'The limit has reset · Codex'],
  ['en', { type: 'stalled', task: task({ title: 'a\n\u202e<b>' }) }, 'a <b>', 'Failed · Codex'],
  ['en', { type: 'stalled', task: task({ unfinished: 'open-todos' }) }, 'Fix it', 'Ended with open todos · Codex'],
  ['zh', { type: 'lost', task: task({ title: '🙂'.repeat(61) }) }, `${'🙂'.repeat(59)}…`, '压缩时丢失了上下文 · Codex'],
])('notification %#: %s', (language, alert, title, body) => {
  expect(describeAlert(alert, DESKTOP_WORDS[language])).toEqual({ title, body })
})

test.each([
  ['opens centred the first time', null, [320, 142, 1280, 820]],
  ['returns to its place', [10, 40, 1000, 700], [10, 40, 1000, 700]],
  ['comes back from a screen that is gone', [-3000, 2000, 1000, 700], [0, 380, 1000, 700]],
  ['shrinks to a smaller screen', [0, 0, 3000, 2000], [0, 24, 1920, 1056]],
])('the window %s', (_rule, saved, expected) => {
  const bounds = ([x, y, width, height]) => ({ x, y, width, height })
  expect(placeWindow(saved && bounds(saved), bounds([0, 24, 1920, 1056]))).toEqual(bounds(expected))
})

test.each(['{"bou', 'null', '{"bounds":{"x":"left"},"theme":7}'])('the damaged window state %s is replaced', (text) => {
  const folder = writeFiles(scratchFolder(), { 'desktop.json': text })
  new SavedState(folder).keep({ maximized: true })
  expect(new SavedState(folder).values).toEqual({ bounds: null, maximized: true, theme: 'system', startAtLogin: false })
})

test.each([
  ['linux', '/h/.config/autostart', 'Exec="/my \\\\$app/50%% & <b" "--hidden"'],
  ['darwin', '/h/Library/LaunchAgents', '<string>/my $app/50% &amp; &lt;b</string><string>--hidden</string>'],
])('the login file on %s keeps an awkward path whole', (platform, folder, text) => {
  const { path, lines } = loginFile(['/my $app/50% & <b', '--hidden'], { platform, home: '/h', env: {} })
  expect(path).toContain(folder)
  expect(lines.join('\n')).toContain(text)
})

describe("the shell's environment", () => {
  function withProfile(profile, env = {}) {
    const SHELL = join(writeFiles(scratchFolder(), { sh: `#!/bin/sh\n${profile}\nexec /bin/sh -c "$4"` }), 'sh')
    chmodSync(SHELL, 0o755)
    return shellEnvironment({ platform: 'darwin', env: { SHELL, PATH: '/bin', LANG: 'C', ...env } })
  }

  test('gives its PATH and what the app lacks, whatever the profile prints', async () => {
    const profile = `printf 'Hello A=b'; export PATH=/tools:$PATH AGENT_HOME='two\nlines=x' LANG=other`
    expect(await withProfile(profile)).toMatchObject({ PATH: '/tools:/bin', AGENT_HOME: 'two\nlines=x' })
    expect(Object.keys(await withProfile(profile)).filter((name) => /LANG|PWD|Hello/.test(name))).toEqual([])
  })

  test.each([
    ['fails', 'exit 1', {}],
    ['hangs', 'exec sleep 100', {}],
    ['is missing', '', { SHELL: '/no/such/shell' }],
    ['started the app', 'export A=b', { CARRYOVER_FROM_SHELL: '1' }],
  ])('adds nothing when the shell %s', async (_case, profile, env) => {
    expect(await withProfile(profile, env)).toEqual({})
  })
})
