import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { LogIndex } from '../../src/main/store/log-index'
import { scratchFolder } from '../support/files'

function filled(folder = scratchFolder(), build = 'one') {
  const index = new LogIndex(folder, build)
  index.put('rows', 'log', { title: 'Round totals' })
  index.close()
  return { folder, file: join(folder, `index-${build}.db`) }
}

test('keeps values for the same build, and for no other', () => {
  const { folder } = filled()
  expect(new LogIndex(folder, 'one').get('rows', 'log')).toEqual({ title: 'Round totals' })
  expect(new LogIndex(folder, 'two').get('rows', 'log')).toBeNull()
})

test.each([
  ['is no database', (bytes) => bytes.fill(7)],
  ['has damaged pages', (bytes) => bytes.fill(7, 4096)],
  ['has a changed byte in a value', (bytes) => bytes.fill('X', bytes.indexOf('Round'), bytes.indexOf('Round') + 1)],
])('starts over when it %s', (_damage, spoil) => {
  const { folder, file } = filled()
  writeFileSync(file, spoil(readFileSync(file)))
  const index = new LogIndex(folder, 'one')
  expect(index.get('rows', 'log')).toBeNull()
  index.put('rows', 'log', { title: 'Again' })
  index.close()
  expect(new LogIndex(folder, 'one').get('rows', 'log')).toEqual({ title: 'Again' })
})

test('works from memory, and says why, when its folder cannot be made', () => {
  const index = new LogIndex(join(filled().file, 'below-a-file'), 'one')
  index.put('search', 'log', 'a "quoted" 100% path')
  expect([index.search('"quoted"'), index.search('1%h')]).toEqual([['log'], []])
  expect(index.problem.message).toContain('below-a-file')
})

test('removes the index of another build once that has lain idle', () => {
  const { folder, file } = filled()
  filled(folder, 'two')
  utimesSync(file, 1, 1)
  filled(folder, 'three')
  expect(
    readdirSync(folder)
      .filter((name) => name.endsWith('.db'))
      .sort(),
  ).toEqual(['index-three.db', 'index-two.db'])
})

test('removes at once the index of the release that did not mask it', () => {
  const { folder } = filled()
  for (const suffix of ['', '-wal']) writeFileSync(join(folder, `index-0123456789ab.db${suffix}`), 'unmasked')
  filled(folder)
  expect(readdirSync(folder).filter((name) => !name.startsWith('index-one.db'))).toEqual([])
})
