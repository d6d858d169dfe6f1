import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const SOURCE_FOLDERS = ['src/main', 'src/shared']

/** Names the index, so that nothing worked out by other code is ever read back. Bundled libraries are code too. */
export function digestOfSources(project: string): string {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(project, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(ts|json)$/.test(name))
      .map((name) => join(folder, name)),
  )
  const hash = createHash('sha1')
  for (const file of [...sources.sort(), 'package-lock.json']) hash.update(readFileSync(join(project, file)))
  return hash.digest('hex').slice(0, 16)
}
