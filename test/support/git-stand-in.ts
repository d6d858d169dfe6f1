import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { vi } from 'vitest'
import { scratchFolder, writeFiles } from './files'

export function program(name, body) {
  const file = join(writeFiles(scratchFolder(), { [name]: `#!/bin/sh\n${body}\n` }), name)
  chmodSync(file, 0o755)
  return file
}

export const useGit = (body) => vi.stubEnv('PATH', `${join(program('git', body), '..')}:${process.env.PATH}`)
