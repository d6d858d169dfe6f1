import { spawnSync } from 'node:child_process'
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { saveFile } from '../../src/main/system/save-file'
import { COMMAND, carryover, envOf } from '../support/command'
import { scratchFolder, writeFiles } from '../support/files'
import { RULE, scene } from '../support/scene'

const EARLIER = 'The earlier note.\n'

function earlierNote() {
  const folder = writeFiles(scratchFolder(), { 'note.md': EARLIER })
  return { folder, file: join(folder, 'note.md') }
}

/** Runs `script` in a shell, in which "$@" is the handoff command. */
function inShell(script, cwd) {
  const { home, id } = scene()
  const args = ['-c', script, 'sh', process.execPath, COMMAND, 'handoff', id]
  return spawnSync('sh', args, { cwd, env: envOf(home), encoding: 'utf8' })
}

describe.skipIf(process.platform === 'win32')('writing over a file', () => {
  test.each([
    ['one name', ['note.md']],
    ['two names', ['note.md', 'twin.md']],
  ])('with %s and no room leaves it whole, and nothing beside it', (_what, names) => {
    const { folder, file } = earlierNote()
    if (names[1]) linkSync(file, join(folder, names[1]))
    // Like a full disk, a limit on the size of files lets a write begin and then fails it.
    const { status, stderr } = inShell('ulimit -f 1; exec "$@" --out note.md', folder)
    expect([status, stderr]).toEqual([2, expect.stringContaining('The note was not written')])
    expect([readFileSync(file, 'utf8'), readdirSync(folder)]).toEqual([EARLIER, names])
  })

  test.each([
    ['symbolic', symlinkSync],
    ['hard', linkSync],
  ])('through a %s link keeps the link and the mode', (kind, link) => {
    const { folder, file } = earlierNote()
    chmodSync(file, 0o664)
    link(file, join(folder, 'link.md'))
    saveFile(join(folder, 'link.md'), 'New')
    expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['New', 0o664])
    expect(lstatSync(join(folder, 'link.md')).isSymbolicLink()).toBe(kind === 'symbolic')
  })

  test('works in a folder that takes no new file', () => {
    const { folder, file } = earlierNote()
    chmodSync(folder, 0o500)
    onTestFinished(() => chmodSync(folder, 0o700))
    saveFile(file, `${EARLIER}And more.`)
    expect(readFileSync(file, 'utf8')).toBe(`${EARLIER}And more.`)
  })

  test.each(['/dev/stdout', '/dev/fd/1'])('%s is written to, not replaced', (name) => {
    const { folder, file } = earlierNote()
    inShell(`"$@" --out ${name} >> note.md`, folder)
    expect(readFileSync(file, 'utf8')).toMatch(new RegExp(`^${EARLIER}.*${RULE}`, 's'))
    expect(inShell(`"$@" --out ${name} | cat`, folder).stdout).toContain(RULE)
  })

  test('a new file is private', () => {
    const { home, id } = scene()
    carryover(home, ['handoff', id, '--out', 'new.md'])
    expect(statSync(join(home, 'new.md')).mode & 0o777).toBe(0o600)
  })
})
