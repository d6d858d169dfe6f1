import { posix } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pathIn } from '../../src/main/agents/common/patch'

test('a relative path is joined to a POSIX folder as that system would, tidy or not', () => {
  const parts = fc.array(fc.constantFrom('src', 'a.js', '.git', '.', '..', '', 'x y'), { maxLength: 4 })
  fc.assert(
    fc.property(parts, parts, (above, below) => {
      const [folder, path] = [`/${above.join('/')}`, below.join('/')]
      expect(pathIn(folder, path)).toBe(path.startsWith('/') ? path : posix.join(folder, path))
    }),
    { numRuns: 500 },
  )
})
