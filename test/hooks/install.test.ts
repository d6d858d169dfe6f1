import { spawnSync } from 'node:child_process'
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { parse } from 'jsonc-parser'
import { describe, expect, test } from 'vitest'
import { codexHooks } from '../../src/main/agents/codex/hooks'
import { commandLine, shellOf } from '../../src/main/hooks/command'
import { editConfig } from '../../src/main/hooks/config-text'
import { commandWorks, isOurCommand } from '../../src/main/hooks/own-command'
import { carryover, envOf, COMMAND as SCRIPT } from '../support/command'
import { scratchFolder, writeFiles } from '../support/files'
import { lossyCompaction, RULE, scene } from '../support/scene'

const config = {
  agent: 'claude-code',
  type: 'json',
  file: 'settings.json',
  events: [{ name: 'Start', matcher: 'resume' }, { name: 'Step' }],
}
const COMMAND = "'/opt/carryover' hook claude-code"
const theirs = {
  model: 'big',
  hooks: { Step: [{ hooks: [{ type: 'command', command: 'lint.sh' }] }] },
  env: { A: '1' },
}

test.each([
  ['two spaces', `${JSON.stringify(theirs, null, 2)}\n`],
  ['tabs, CRLF and a byte-order mark', `\ufeff${JSON.stringify(theirs, null, '\t').replaceAll('\n', '\r\n')}`],
  ['one line', JSON.stringify(theirs)],
  ['comments and a trailing comma', '{\n    // mine\n    "model": "big", // keep\n}\n'],
  ['no hooks yet', '{ "model": "big" }'],
  ['no file', null],
])('settings with %s keep their form, and come back byte for byte', (_style, before) => {
  const installed = editConfig(config, before, COMMAND)
  const read = (text) => parse((text ?? '{}').replace('\ufeff', ''), [], { allowTrailingComma: true })
  const ours = { hooks: [{ type: 'command', command: COMMAND, timeout: 10 }] }
  const { hooks = {}, ...rest } = read(before)
  expect(read(installed)).toEqual({
    ...rest,
    hooks: { Start: [{ matcher: 'resume', ...ours }], Step: [...(hooks.Step ?? []), ours] },
  })
  expect(/(?<!\r)\n/.test(installed) && installed.includes('\r\n')).toBe(false)
  expect(editConfig(config, installed, COMMAND)).toBe(installed)
  expect(editConfig(config, editConfig(config, installed, "'/new/carryover' hook claude-code"), null)).toBe(
    before ?? '{}\n',
  )
})

test.each([
  ['{"model": ', /settings\.json: it was left alone.*line 1/],
  ['[]', /not a JSON object/],
  ['{"hooks": []}', /usual shape/],
])('settings such as %s are left alone', (text, message) => {
  expect(() => editConfig(config, text, COMMAND)).toThrow(message)
})

test('a script of the person’s own is neither replaced nor removed', () => {
  const script = { agent: 'claude-code', type: 'script', file: 'PostToolUse' }
  expect(() => editConfig(script, '#!/bin/sh\nmake lint\n', COMMAND)).toThrow(/hook of your own/)
  expect(editConfig(script, '#!/bin/sh\nmake lint\n', null)).toBe('#!/bin/sh\nmake lint\n')
  expect(editConfig(script, editConfig(script, null, COMMAND), null)).toBeNull()
})

test('the command shows the change, installs a hook that runs, and undoes it', () => {
  const task = scene()
  task.append(lossyCompaction)
  const file = join(task.home, '.claude', 'settings.json')
  const hooks = (...args) => carryover(task.home, ['hooks', ...args])
  const state = () => hooks('status', 'claude-code', '--json').json().hooks[0].state

  expect(hooks('install', 'claude-code', '--dry-run').stdout).toMatch(/^\+.*hook claude-code/m)
  expect([existsSync(file), state()]).toEqual([false, 'not-installed'])
  hooks('install', 'claude-code')
  expect(state()).toBe('installed')
  const { command } = JSON.parse(readFileSync(file, 'utf8')).hooks.PostToolUse[0].hooks[0]
  const input = JSON.stringify({ hook_event_name: 'PostToolUse', transcript_path: task.file })
  expect(spawnSync(command, { shell: true, input, env: envOf(task.home), encoding: 'utf8' }).stdout).toContain(RULE)
  hooks('uninstall', 'claude-code')
  expect([existsSync(file), state()]).toEqual([false, 'not-installed'])
})

test.skipIf(process.platform === 'win32')('settings that are a link stay one, with their mode', () => {
  const home = writeFiles(scratchFolder(), { 'dotfiles/hooks.json': '{ "note": 1 }' })
  const [link, target] = [join(home, '.codex/hooks.json'), join(home, 'dotfiles/hooks.json')]
  mkdirSync(join(home, '.codex'))
  symlinkSync(target, link)
  const { mode } = statSync(target)
  carryover(home, ['hooks', 'install', 'codex'])
  expect([lstatSync(link).isSymbolicLink(), statSync(target).mode]).toEqual([true, mode])
  expect(readFileSync(target, 'utf8')).toContain('hook codex')
})

const settingsWith = (command) => JSON.stringify({ hooks: { Step: [{ hooks: [{ type: 'command', command }] }] } })

test.each([
  'node /opt/other/dist/main/cli.js hook stop',
  'node /opt/other/out/main/cli.js hook claude-code',
  '/usr/bin/not-carryover hook claude-code',
  'carryover hook codex',
  'carryover hook claude-code && ./notify.sh',
  './lint.sh; carryover hook claude-code',
  './lint.sh;carryover hook claude-code',
  './lint.sh\ncarryover hook claude-code',
  'carryover hook claude-code | tee -a /tmp/said',
  'carryover hook claude-code 2>/dev/null || ./fallback.sh',
  'carryover hook claude-code 2>/dev/null || true; ./lint.sh',
  'carryover hook claude-code || other hook claude-code',
  'logged carryover hook claude-code',
  'echo "carryover hook claude-code"',
])('the hook %j is not ours, and survives installing and removing', (command) => {
  const before = settingsWith(command)
  expect(editConfig(config, editConfig(config, before, COMMAND), null)).toBe(before)
  const script = `#!/bin/sh\n${command}\n`
  expect(editConfig({ ...config, type: 'script' }, script, null)).toBe(script)
})

test('a hook in our very form is not ours if its script belongs to another package', () => {
  const other = writeFiles(scratchFolder(), { 'package.json': '{"name":"other"}', 'out/main/cli.js': '' })
  const command = commandLine('codex', [[process.execPath, join(other, 'out/main/cli.js')]], 'posix', null)
  expect(isOurCommand(command, 'codex')).toBe(false)
})

test.each([
  '/gone/bin/node /gone/checkout/out/main/cli.js hook claude-code 2>/dev/null || true',
  "CARRYOVER_HOME='/my data' '/gone/v20@1/node' '/it'\\''s/out/main/cli.js' hook claude-code 2>/dev/null || true",
  '/usr/local/bin/carryover hook claude-code 2>/dev/null || true',
  '"C:/Program Files (x86)/nodejs/node.exe" "C:/npm/carryover/out/main/cli.js" hook claude-code',
  '"C:/Users/A B/npm/carryover.cmd" hook claude-code',
  'carryover hook claude-code',
])('the hook %j, from the first release or typed by hand, is ours', (command) => {
  expect(editConfig(config, settingsWith(command), null)).toBe('{}')
})

test.each([
  ['{"a": 1, // mine\n "hooks": HOOKS}', '{"a": 1 // mine\n }'],
  ['{"hooks": HOOKS, /* mine, too */ "a": 1}', '{ /* mine, too */ "a": 1}'],
  ['{"hooks": HOOKS,}', '{}'],
])('removing the hook from %j keeps the comments, and leaves no stray comma', (text, left) => {
  const hooks = JSON.stringify(JSON.parse(settingsWith(COMMAND)).hooks)
  expect(editConfig(config, text.replace('HOOKS', hooks), null)).toBe(left)
})

test('for PowerShell the command is a call, and a quoted path alone is out of date', () => {
  const windows = { home: 'C:\\Users\\a', platform: 'win32', env: {} }
  const way = ['C:\\Program Files\\nodejs\\node.exe', "C:\\Users\\O'Neil $x\\out\\main\\cli.js"]
  const command = commandLine('codex', [way], shellOf(codexHooks, windows), null)
  expect(command).toBe("& 'C:/Program Files/nodejs/node.exe' 'C:/Users/O''Neil $x/out/main/cli.js' hook codex")
  expect(isOurCommand(command, 'codex')).toBe(true)
  expect(commandWorks(`"${process.execPath}" "${SCRIPT}" hook codex`, codexHooks, windows)).toBe(false)
})

describe.skipIf(process.platform === 'win32')('in a home folder', () => {
  function setUp(text) {
    const task = scene()
    task.append(lossyCompaction)
    const file = join(task.home, '.claude/settings.json')
    if (text) writeFileSync(file, text)
    const hooks = (action, env = {}) => carryover(task.home, ['hooks', action, 'claude-code', '--json'], { env })
    const input = JSON.stringify({ hook_event_name: 'PostToolUse', transcript_path: task.file })
    const read = () => readFileSync(file, 'utf8')
    const command = () => JSON.parse(read()).hooks.PostToolUse[0].hooks[0].command
    return {
      file,
      hooks,
      read,
      command,
      state: (env) => hooks('status', env).json().hooks[0].state,
      run: () => spawnSync(command(), { shell: true, input, env: envOf(task.home), encoding: 'utf8' }),
    }
  }

  function linkToNode(name) {
    const folder = join(scratchFolder(), name)
    mkdirSync(folder, { recursive: true })
    symlinkSync(process.execPath, join(folder, 'node'))
    return folder
  }

  test('settings that were {} stay, even where an earlier file was ours', () => {
    const { file, hooks, read } = setUp()
    hooks('install')
    writeFileSync(file, '{}\n')
    hooks('install')
    hooks('uninstall')
    expect(read()).toBe('{}\n')
  })

  test('a dangling link stays a link', () => {
    const { file, hooks, read } = setUp()
    symlinkSync('../dotfiles/settings.json', file)
    hooks('install')
    expect([lstatSync(file).isSymbolicLink(), read()]).toEqual([true, expect.stringContaining('hook claude-code')])
    hooks('uninstall')
    expect([lstatSync(file).isSymbolicLink(), existsSync(file)]).toEqual([true, false])
  })

  test('with all hooks turned off, installing and status say so', () => {
    const { hooks, state } = setUp('{ "disableAllHooks": true }')
    expect(hooks('install').stderr).toContain('no hook runs while "disableAllHooks" is set')
    expect(state()).toBe('disabled')
  })

  test('Node is named by its link on the PATH, and the hook outlives that too', () => {
    const { hooks, command, state, run } = setUp()
    const bin = linkToNode('brew/bin')
    hooks('install', { PATH: bin })
    expect(command().split(' hook ')[0]).toContain(join(bin, 'node'))
    expect(state()).toBe('installed')
    rmSync(bin, { recursive: true })
    expect(run()).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining(RULE) })
  })

  test('a link that lasts as long as one shell is not used', () => {
    const { hooks, command } = setUp()
    hooks('install', { PATH: linkToNode('fnm_multishells/41_1700/bin') })
    expect(command().split(' hook ')[0]).toContain(realpathSync(process.execPath))
  })

  test('a hook that names another Node is outdated only once it cannot run', () => {
    const { file, hooks, read, command, state } = setUp()
    const bin = linkToNode('other')
    hooks('install')
    const released = commandLine('claude-code', [[join(bin, 'node'), SCRIPT]], 'posix', null)
    writeFileSync(file, read().replaceAll(command(), released))
    expect(state()).toBe('installed')
    rmSync(bin, { recursive: true })
    expect(state()).toBe('outdated')
  })
})
