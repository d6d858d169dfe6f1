import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CLOSING_MARKER } from '../../src/main/analysis/own-text'
import { patchOf } from '../../src/main/workspace'
import { fakeSecret } from '../handoff/reports'
import { scratchFolder, writeFiles } from '../support/files'
import { edit, patch, write } from '../support/work'
import { GUARD, guarded, inputOf, project, shell } from './project'

/** An edit whose text the log does not give. */
const touch = (path) => edit({ type: 'patch', path, hunks: [] })
const move = (path, movedTo) => edit({ type: 'patch', path, hunks: [], movedTo })

function applied(folder, text) {
  const copy = writeFiles(scratchFolder(), { 'work.patch': text })
  shell(copy, `git clone -q ${folder} clone; cd clone; git apply ../work.patch`)
  return join(copy, 'clone')
}
const differences = (folder, text) => shell(folder, `diff -rq -x .git . ${applied(folder, text)} || true`)

const CONTENTS = {
  'CRLF line ends': ['one\r\ntwo\r\n', 'one\r\n2\r\nthree\r\n'],
  'no final newline': ['one\ntwo', 'one\n2'],
  'a byte order mark': ['\uFEFFone\n', '\uFEFFtwo\n'],
  nothing: ['one\n', ''],
  'binary data': [Buffer.from([137, 0, 1]), Buffer.from(Array.from({ length: 999 }, (_, at) => (at * at) % 251))],
  'Latin-1 text': [Buffer.from('café\n', 'latin1'), Buffer.from('thé\n', 'latin1')],
  'terminal codes': ['\x1b[31mone\n', '\x1b]0;title\x07two\rthree\u009b\n'],
  'the end of a note': [`${CLOSING_MARKER}\none\n`, `${CLOSING_MARKER}\ntwo\n`],
}

test.each(Object.entries(CONTENTS))('applies, and is printable, for files with %s', async (_name, [before, after]) => {
  const folder = writeFiles(project({ changed: before, gone: before, from: before }), { changed: after, added: after })
  shell(folder, 'rm gone; mv from to; git config diff.noprefix true; git config color.ui always')
  const calls = [touch('changed'), touch('added'), edit({ type: 'delete', path: 'gone' }), move('from', 'to')]
  const { text, leftOut } = await patchOf(inputOf(folder, calls))
  expect([differences(folder, text), leftOut]).toEqual(['', []])
  expect(text.replaceAll('\r\n', '\n')).not.toMatch(/[^\P{Cc}\n\t]|carryover:end/u)
  expect(text).toContain('rename from from\n')
})

test.each(['新 文件.txt', '-', 'a"b', 'tab\there', 'esc\x1b[2J', 'flip\u202Etxt', ':(top)*'])(
  'applies for a file named %j',
  async (name) => {
    const folder = writeFiles(project({ [name]: 'one\n' }), { [name]: 'two\n', [`${name}2`]: 'new\n' })
    const { text } = await patchOf(inputOf(folder, [touch(name), touch(`${name}2`)]))
    expect(differences(folder, text)).toBe('')
    expect(text).not.toMatch(/[^\P{Cc}\n\t]|\u202E/u)
  },
)

test('applies for a staged move with an edit, and for a new script', async () => {
  const folder = project({ 'from.txt': 'one\ntwo\nthree\n' })
  shell(folder, 'git mv from.txt to.txt; echo four >>to.txt; echo ls >run.sh; chmod +x run.sh')
  const { text } = await patchOf(inputOf(folder, [move('from.txt', 'to.txt'), edit(write('run.sh', 'ls\n'))]))
  expect(differences(folder, text)).toBe('')
  expect(text).toContain('new file mode 100755')
})

test('from a subfolder, applies at the root', async () => {
  const folder = guarded()
  const { text } = await patchOf(inputOf(join(folder, 'src'), [edit({ ...GUARD, path: 'price.js' })]))
  expect(differences(folder, text)).toBe('')
})

test('holds only the task’s own changes, and says why each other one is left out', async () => {
  const folder = guarded({
    '.gitattributes': 'vault.txt filter=crypt\n',
    'vault.txt': 'x\n',
    'theirs.txt': 'x\n',
    'redone.txt': 'x\n',
  })
  shell(
    folder,
    `git -c protocol.file.allow=always submodule -q add ${project()} lib; git commit -qm Library lib .gitmodules`,
  )
  const own = ['vault.txt', 'a.local', 'lib/new.txt']
  const files = [...own, 'theirs.txt', 'diary.txt', 'redone.txt']
  writeFiles(folder, {
    ...Object.fromEntries(files.map((name) => [name, 'private\n'])),
    'dump.sql': 'private\n'.repeat(4e6),
  })
  const calls = [
    edit(GUARD),
    ...own.map((name) => edit(write(name, 'private\n'))),
    touch('dump.sql'),
    edit(write('redone.txt', 'mine\n')),
  ]
  const { text, leftOut } = await patchOf(inputOf(folder, calls))
  expect(text.match(/^diff .*/gm)).toEqual(['diff --git a/src/price.js b/src/price.js'])
  expect(Object.fromEntries(leftOut.map(({ path, reason }) => [path, reason]))).toEqual({
    'vault.txt': 'filtered',
    'a.local': 'ignored',
    'lib/new.txt': 'other-repository',
    'dump.sql': 'too-large',
    'redone.txt': 'altered',
    'theirs.txt': 'not-own',
    'diary.txt': 'not-own',
  })
})

test('masks a secret on an added line, and leaves out a file where that would break the patch', async () => {
  const line = 'DB_PASSWORD=Zq7&kLm9vPx2\n'
  const key = (middle) =>
    [`-----BEGIN PRIVATE ${'KEY'}-----`, ...[...`abcde${middle}fghij`].map((each) => fakeSecret(each, 63)), ''].join(
      '\n',
    )
  const folder = project({ 'added.env': 'A=1\n', 'beside.env': `${line}A=1\n`, 'key.pem': key('x') })
  const files = {
    'added.env': `A=1\n${line}`,
    'beside.env': `${line}A=2\n`,
    'key.pem': key('y'),
    'wide.env': Buffer.from(line, 'utf16le'),
  }
  const { text, leftOut, masked } = await patchOf(inputOf(writeFiles(folder, files), Object.keys(files).map(touch)))
  expect(readFileSync(join(applied(folder, text), 'added.env'), 'utf8')).toBe('A=1\nDB_PASSWORD=[masked]\n')
  expect(leftOut.map(({ path, reason }) => `${path} ${reason}`).sort()).toEqual([
    'beside.env secret',
    'key.pem secret',
    'wide.env secret',
  ])
  expect(masked).toHaveLength(1)
})

test('holds more than a thousand files', async () => {
  const names = Array.from({ length: 1200 }, (_, at) => `many/${at}.txt`)
  const holding = (text, list) => Object.fromEntries(list.map((name) => [name, text]))
  const folder = writeFiles(project(holding('old\n', names.slice(600))), holding('new\n', names))
  const { text } = await patchOf(inputOf(folder, [edit(names.map((name) => patch(name, 'old\n', 'new\n')))]))
  expect(differences(folder, text)).toBe('')
})
