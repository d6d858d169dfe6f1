import { describe, expect, test } from 'vitest'
import { findProgram, findTerminals, planDirectRun, planLaunch } from '../../src/main/launch'

const diskWith = (files) => ({
  exists: (path) => path in files,
  isProgram: (path) => path in files,
  read: (path) => files[path] ?? null,
})

const SYSTEMS = {
  linux: { home: '/home/ann', env: { PATH: '/bin', DISPLAY: ':0' }, agent: '/bin/agent' },
  darwin: { home: '/Users/ann', env: { PATH: '/bin' }, agent: '/bin/agent' },
  win32: { home: 'C:\\Users\\ann', env: { Path: 'C:\\bin;"C:\\node js"' }, agent: 'C:\\bin\\agent.exe' },
}

function plan(platform, { has = [], files = {}, env = {}, terminal = 'auto', custom = '', command = ['agent', 'go'] }) {
  const system = SYSTEMS[platform]
  const disk = diskWith({ ...Object.fromEntries([system.agent, ...has].map((path) => [path, ''])), ...files })
  const machine = { platform, home: system.home, env: { ...system.env, ...env } }
  return planLaunch({ command, folder: '/the folder' }, { terminal, customTerminal: custom }, machine, disk)
}

const firstOpener = ({ openers: [opener], script }) =>
  [opener.file, ...opener.args].join(' ').replace(script.run.at(-1), 'SCRIPT')

const POWERSHELL = 'C:\\Windows\\System32\\WindowsPowerShell\\v1.0\\powershell.exe'
const POWERSHELL_FLAGS = '-NoLogo -NoExit -EncodedCommand SCRIPT'

const OPENINGS = [
  [
    'Terminal is the default on macOS',
    'darwin',
    { has: ['/Applications/iTerm.app'] },
    '/usr/bin/open -a Terminal SCRIPT',
  ],
  [
    'iTerm2 is used when Carryover was started from it',
    'darwin',
    { has: ['/Applications/iTerm.app'], env: { TERM_PROGRAM: 'iTerm.app' } },
    /^\/usr\/bin\/osascript -e on run argv -e tell application "iTerm" .* -e end run 'SCRIPT'$/,
  ],
  [
    'Ghostty is found among the applications in the home folder',
    'darwin',
    { has: ['/Users/ann/Applications/Ghostty.app'], terminal: 'ghostty' },
    /tell application "Ghostty" .* -e end run 'SCRIPT'$/,
  ],
  [
    'WezTerm on macOS is used when Carryover was started from it',
    'darwin',
    { has: ['/Applications/WezTerm.app'], env: { TERM_PROGRAM: 'WezTerm' } },
    '/usr/bin/open -na WezTerm --args start -- SCRIPT',
  ],
  ['a chosen terminal that is gone gives way', 'darwin', { terminal: 'iterm2' }, '/usr/bin/open -a Terminal SCRIPT'],
  [
    'Windows Terminal is the default on Windows',
    'win32',
    { has: ['C:\\bin\\wt.exe'] },
    `C:\\bin\\wt.exe new-tab ${POWERSHELL} ${POWERSHELL_FLAGS}`,
  ],
  [
    'PowerShell opens where there is no Windows Terminal',
    'win32',
    {},
    `C:\\Windows\\System32\\cmd.exe /d /c start "" "${POWERSHELL}" ${POWERSHELL_FLAGS}`,
  ],
  [
    "the desktop's own choice comes first on Linux",
    'linux',
    { has: ['/bin/xterm', '/bin/xdg-terminal-exec'] },
    '/bin/xdg-terminal-exec /bin/sh SCRIPT',
  ],
  ['GNOME Terminal', 'linux', { has: ['/bin/gnome-terminal', '/bin/tmux'] }, '/bin/gnome-terminal -- /bin/sh SCRIPT'],
  [
    'the setting beats the order',
    'linux',
    { has: ['/bin/konsole', '/bin/xterm'], terminal: 'xterm' },
    '/bin/xterm -e /bin/sh SCRIPT',
  ],
  [
    'inside tmux a new window opens',
    'linux',
    { has: ['/bin/tmux', '/bin/xterm'], env: { TMUX: '/s,1,0' } },
    '/bin/tmux new-window /bin/sh SCRIPT',
  ],
  [
    'WSL opens Windows Terminal in the same distribution',
    'linux',
    { has: ['/bin/wt.exe'], env: { DISPLAY: '', WSL_DISTRO_NAME: 'Debian' } },
    '/bin/wt.exe new-tab wsl.exe -d Debian -e /bin/sh SCRIPT',
  ],
  [
    'a custom command may quote its program',
    'linux',
    { has: ['/my apps/term'], terminal: 'custom', custom: '"/my apps/term" --run {script} --hold' },
    '/my apps/term --run SCRIPT --hold',
  ],
  [
    'a custom command without {script} gets it at the end',
    'linux',
    { has: ['/home/ann/term'], terminal: 'custom', custom: '~/term -e' },
    '/home/ann/term -e SCRIPT',
  ],
  [
    '{script} inside a shell line is quoted',
    'darwin',
    { has: ['/bin/sh'], terminal: 'custom', custom: `sh -c 'term {script}'` },
    "/bin/sh -c term 'SCRIPT'",
  ],
  [
    'a custom command on Windows keeps its backslashes',
    'win32',
    { has: ['D:\\t\\term.exe'], terminal: 'custom', custom: 'D:\\t\\term -e {script}' },
    `D:\\t\\term.exe -e ${POWERSHELL} ${POWERSHELL_FLAGS}`,
  ],
]

describe('which terminal opens', () => {
  test.each(OPENINGS)('%s', (_rule, platform, given, expected) => {
    const matcher = typeof expected === 'string' ? expected : expect.stringMatching(expected)
    expect(firstOpener(plan(platform, given))).toEqual(matcher)
  })

  test('no terminal is ever handed the folder or the prompt, so that no length limit of its own applies', () => {
    for (const [, platform, given] of OPENINGS) {
      const { openers } = plan(platform, { ...given, command: ['agent', 'SECRET'.padEnd(10_000, '"')] })
      for (const { args } of openers) {
        expect(args.join(' ')).not.toMatch(/SECRET|the folder/)
        expect(args.join(' ').length).toBeLessThan(8191)
      }
    }
  })
})

test.each([
  ['no display', 'linux', { has: ['/bin/xterm', '/bin/tmux'], env: { DISPLAY: '' } }, 'no-terminal', /no display/],
  ['a Mac reached over SSH', 'darwin', { env: { SSH_CONNECTION: 'a 1 b 22' } }, 'no-terminal', /no display/],
  ['no terminal program', 'linux', {}, 'no-terminal', /No terminal program/],
  ['an empty custom command', 'linux', { terminal: 'custom' }, 'no-terminal', /names no program/],
  ['a missing custom program', 'linux', { terminal: 'custom', custom: 'term' }, 'no-terminal', /term was not found/],
  ['a missing agent', 'darwin', { command: ['other'] }, 'not-installed', /other is not installed/],
  ['a prompt too long for Windows', 'win32', { command: ['agent', 'x'.repeat(33_000)] }, 'too-large', /Paste/],
  ['a prompt too long for POSIX', 'darwin', { command: ['agent', '字'.repeat(44_000)] }, 'too-large', /Paste/],
  [
    'a batch file that is no known shim',
    'win32',
    { files: { 'C:\\bin\\odd.cmd': 'other %*' }, command: ['odd', 'a & b'] },
    'no-terminal',
    /odd\.cmd: a batch file/,
  ],
])('%s opens nothing and says why', (_rule, platform, given, code, message) => {
  expect(plan(platform, given)).toMatchObject({
    terminal: null,
    openers: [],
    problem: { code, message: expect.stringMatching(message) },
  })
})

describe('on Windows', () => {
  const started = (given) => JSON.parse(plan('win32', given).script.content)

  test.each([
    ['a b', '"a b"'],
    ['', '""'],
    ['say "hi"', '"say \\"hi\\""'],
    ['C:\\dir\\', '"C:\\dir\\\\"'],
    ['a\\"b', '"a\\\\\\"b"'],
    ['%PATH% & $(x)\n-y', '"%PATH% & $(x)\n-y"'],
  ])('the argument %j is written as %j', (word, commandLine) => {
    expect(started({ command: ['agent', word] }).commandLine).toBe(commandLine)
  })

  test.each([
    [
      "npm's shim for a script",
      'IF EXIST "%dp0%\\node.exe" (\r\n)\r\nendLocal & "%_prog%"  "%dp0%\\node_modules\\a\\cli.js" %*\r\n',
      { file: 'C:\\node js\\node.exe', commandLine: '"C:\\bin\\node_modules\\a\\cli.js" "50% & more"' },
    ],
    [
      "npm's shim for a binary",
      'CALL :find_dp0\r\n"%dp0%\\node_modules\\a\\a.exe"   %*\r\n',
      { file: 'C:\\bin\\node_modules\\a\\a.exe', commandLine: '"50% & more"' },
    ],
    [
      "pnpm's shim",
      '@IF EXIST "%~dp0\\node.exe" (\r\n  "%~dp0\\node.exe"  "%~dp0\\..\\store\\cli.js" %*\r\n)',
      { file: 'C:\\node js\\node.exe', commandLine: '"C:\\store\\cli.js" "50% & more"' },
    ],
  ])('%s is bypassed, so that cmd.exe never reads the prompt', (_kind, shim, expected) => {
    const files = { 'C:\\bin\\shimmed.cmd': shim, 'C:\\node js\\node.exe': '' }
    expect(started({ files, command: ['shimmed', '50% & more'] })).toMatchObject(expected)
  })

  test('quotes in the path of the script cannot end its string', () => {
    const { script } = plan('win32', { env: { LOCALAPPDATA: "C:\\O'Neil’s" } })
    expect(Buffer.from(script.run.at(-1), 'base64').toString('utf16le')).toContain("'C:\\O''Neil’’s")
  })
})

test("the agents' folders reach the terminal, and keys are never written down", () => {
  const { script } = plan('darwin', { env: { AGENT_HOME: '/else where', AGENT_API_KEY: 'hush' } })
  expect(script.content).toContain("export AGENT_HOME='/else where'")
  expect(script.content).not.toContain('hush')
})

test('a program is not taken from a relative entry of PATH', () => {
  const machine = { platform: 'linux', home: '/', env: { PATH: '.::bin' } }
  expect(findProgram('agent', machine, diskWith({ agent: '', 'bin/agent': '' }))).toBeNull()
})

test('only installed terminals are offered', () => {
  const disk = diskWith({ '/Applications/Ghostty.app': '', '/bin/tmux': '' })
  const found = findTerminals({ platform: 'darwin', ...SYSTEMS.darwin }, disk)
  expect(found.map(({ name }) => name)).toEqual(['Terminal', 'Ghostty', 'tmux'])
})

describe('in the present terminal on Windows', () => {
  const machine = { platform: 'win32', ...SYSTEMS.win32 }
  const run = (shim, ...args) =>
    planDirectRun(['agent', ...args], machine, diskWith({ 'C:\\bin\\agent.cmd': shim, 'C:\\node js\\node.exe': '' }))

  test('the program behind a shim is started', () => {
    expect(run('"%dp0%\\node.exe" "%dp0%\\lib\\cli.js" %*', 'a & b')).toEqual({
      file: 'C:\\node js\\node.exe',
      args: ['C:\\bin\\lib\\cli.js', 'a & b'],
    })
  })

  test('another batch file goes through cmd.exe, with plain words only', () => {
    expect(run('@echo off', '--id', 'a1')).toEqual({
      file: 'C:\\Windows\\System32\\cmd.exe',
      args: ['/d', '/s', '/c', '""C:\\bin\\agent.cmd" --id a1"'],
      verbatim: true,
    })
    expect(() => run('@echo off', 'a & b')).toThrow(/batch file/)
  })
})
