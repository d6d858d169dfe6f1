// A copy of the project outside the checkout, in which Electron's installer and binary are stand-ins.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { scratchFolder, writeFiles } from '../support/files'
import { recordingProgram } from '../support/recorder'
import { startProgram } from './running'
import { writeStalledTask } from './stalled-task'

const { dependencies, devDependencies, bin } = JSON.parse(readFileSync('package.json', 'utf8'))
const WITH_DISPLAY = { DISPLAY: ':stand-in', SSH_CONNECTION: '', ELECTRON_OVERRIDE_DIST_PATH: '' }

function linkModules(folder, names) {
  for (const name of names) {
    const link = join(folder, 'node_modules', name)
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(resolve('node_modules', name), link)
  }
}

/** `installer` is the source of the stand-in for Electron's install.js. */
function builtClone(installer) {
  const folder = scratchFolder()
  for (const name of ['package.json', 'scripts']) cpSync(name, join(folder, name), { recursive: true })
  cpSync('out', join(folder, 'out'), { recursive: true })
  // The build is then up to date.
  utimesSync(join(folder, 'package.json'), 1, 1)
  const modules = Object.keys({ ...dependencies, ...devDependencies }).filter((name) => name !== 'electron')
  linkModules(folder, modules)
  const electron = writeFiles(join(folder, 'node_modules', 'electron'), {
    'package.json': '{}',
    'install.js': `const fs = require('node:fs'); process.chdir(__dirname); fs.writeFileSync('ran', ''); ${installer}`,
  })
  return {
    folder,
    start: (args, env) => startProgram([join(folder, 'scripts', 'start.mjs'), ...args], { ...WITH_DISPLAY, ...env }),
    installerRan: () => existsSync(join(electron, 'ran')),
  }
}

const installing = (binary) =>
  `fs.mkdirSync('dist'); fs.symlinkSync(${JSON.stringify(binary)}, 'dist/app'); fs.writeFileSync('path.txt', 'app')`

async function expectServed(program) {
  const address = await program.address()
  expect(await (await fetch(address)).text()).toContain('<title>Carryover</title>')
  return address
}

describe('npm start', () => {
  test('fetches Electron and opens the desktop app', async () => {
    const electron = recordingProgram('electron')
    const { start, folder } = builtClone(installing(electron.path))
    const PATH = `${folder}/node_modules/.bin:/npm/node-gyp-bin:/usr/bin`
    expect(await start(['--demo'], { ELECTRON_RUN_AS_NODE: '1', PATH }).ended).toBe(0)
    const { args, env } = await electron.called()
    expect(args).toEqual([folder, '--demo'])
    expect(env.PATH).toBe('/usr/bin')
    expect(env).not.toHaveProperty('ELECTRON_RUN_AS_NODE')
  })

  test.each([
    ['the download fails', `throw new Error('no route')`, {}, /could not be downloaded \(Error: no route/, true],
    ['Electron does not start', installing('/usr/bin/false'), {}, /Electron ended with exit code 1/, true],
    ['there is no display', '', { DISPLAY: '', WAYLAND_DISPLAY: '', SSH_CONNECTION: 'a' }, /no display/, false],
  ])('says so and serves the browser when %s', async (_case, installer, env, reason, downloads) => {
    const { start, installerRan } = builtClone(installer)
    const program = start([], env)
    await expectServed(program)
    expect(program.said()).toMatch(reason)
    expect(installerRan()).toBe(downloads)
  })

  test.runIf(process.platform === 'linux')('names the remedy when the system refuses the sandbox', async () => {
    const aborting = join(scratchFolder(), 'electron')
    writeFileSync(aborting, '#!/bin/sh\nulimit -c 0\nkill -TRAP $$\n', { mode: 0o755 })
    const program = builtClone(installing(aborting)).start([], {})
    await expectServed(program)
    expect(program.said()).toMatch(/SIGTRAP.*AppArmor profile/)
  })

  test.each([
    ['--browser', ['--browser'], {}],
    ['CARRYOVER_BROWSER', [], { CARRYOVER_BROWSER: '1' }],
  ])('with %s downloads nothing, and stops its server when it is stopped', async (_case, args, env) => {
    const { start, installerRan } = builtClone('')
    const program = start(args, env)
    const address = await expectServed(program)
    expect(installerRan()).toBe(false)
    program.child.kill()
    await vi.waitFor(() => expect(fetch(address)).rejects.toThrow(), { timeout: 20_000 })
  })
})

test('the packed package writes a note and serves the interface, with only its own dependencies', async () => {
  const { folder } = builtClone('')
  const npm = ['pack', '--offline', '--ignore-scripts', '--no-update-notifier', '--silent']
  const archive = execFileSync('npm', npm, { cwd: folder, encoding: 'utf8' }).trim()
  const outside = scratchFolder()
  execFileSync('tar', ['-xzf', join(folder, archive), '-C', outside])
  linkModules(outside, Object.keys(dependencies))
  const command = join(outside, 'package', bin.carryover)

  const sessionId = writeStalledTask('Fix the totals', scratchFolder())
  const note = execFileSync(process.execPath, [command, 'handoff', sessionId, '--lang', 'en'], { cwd: outside })
  expect(String(note)).toMatch(/Goal.*Fix the totals.*Next step/s)

  const program = startProgram([command], WITH_DISPLAY)
  await expectServed(program)
  expect(program.said()).toContain('Electron is not installed')
})
