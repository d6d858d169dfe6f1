import { expect, test } from 'vitest'
import { digestOfSources } from '../../scripts/build-digest'
import { scratchFolder, writeFiles } from '../support/files'

const FILES = { 'src/main/a.ts': '', 'src/shared/task.ts': '', 'src/renderer/app.ts': '', 'package-lock.json': '' }

test.each([
  ['src/main/a.ts', true],
  ['src/shared/task.ts', true],
  ['package-lock.json', true],
  ['src/renderer/app.ts', false],
])('a change to %s starts a new index: %s', (file, startsAnew) => {
  const project = writeFiles(scratchFolder(), FILES)
  const before = digestOfSources(project)
  expect(digestOfSources(writeFiles(project, { [file]: 'changed' })) !== before).toBe(startsAnew)
})
