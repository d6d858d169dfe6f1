import { expect, test } from 'vitest'
import { diffOf } from '../../src/main/workspace'
import { writeFiles } from '../support/files'
import { edit, patch, write } from '../support/work'
import { inputOf, project, verdicts } from '../workspace/project'

const [OLD, NEW, OTHER] = ['Zq7kLm9vPx2', 'Wm4tRk82zzQ', 'Pp0oLk77mnB'].map((secret) => `DB_PASSWORD=${secret}\n`)
const ROTATION = patch('db.env', OLD, NEW)

test.each([
  ['a changed secret that is there', ROTATION, NEW, 'present'],
  ['one that was undone', ROTATION, OLD, 'missing'],
  ['one that was changed again', ROTATION, OTHER, 'altered'],
  ['a file written with one', write('db.env', `A=1\n${NEW}`), `A=1\n${NEW}`, 'present'],
  ['an edit of the bare value', patch('db.env', OLD.slice(12), NEW.slice(12)), NEW, 'present'],
  [
    'a part of a line that alone reads as one',
    patch('db.env', OLD, 'password: swordfish'),
    'password: swordfish, b',
    'present',
  ],
])('judges %s', async (_name, change, content, verdict) => {
  const folder = writeFiles(project({ 'db.env': OLD }), { 'db.env': content })
  expect(await verdicts(folder, [edit(change)])).toEqual({ 'db.env': verdict })
})

test.each([
  ['working-tree', NEW],
  ['log', OLD],
])('a diff from the %s is masked', async (from, content) => {
  const input = inputOf(writeFiles(project({ 'db.env': OLD }), { 'db.env': content }), [edit(ROTATION)])
  expect(JSON.stringify(input.work)).not.toContain(NEW.slice(12, -1))
  expect(await diffOf(input, 'db.env')).toMatchObject({
    from,
    patch: expect.stringContaining('\n-DB_PASSWORD=[masked]\n+DB_PASSWORD=[masked]\n'),
  })
})
