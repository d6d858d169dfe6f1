import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder, writeFiles } from './files'

/** A terminal that only counts how often it was opened. */
export function countingTerminal() {
  const bin = scratchFolder()
  writeFiles(bin, { claude: '#!/bin/sh\n', 'xdg-terminal-exec': `#!/bin/sh\necho >> '${bin}/opened'\n`, opened: '' })
  for (const name of ['claude', 'xdg-terminal-exec']) chmodSync(join(bin, name), 0o755)
  const env = { PATH: `${bin}:${process.env.PATH}`, DISPLAY: ':99' }
  return { env, opened: () => readFileSync(join(bin, 'opened'), 'utf8').length }
}
