// npm run bench -- [--only list,archive,handoff,live,scroll] [--scale 10] [--rounds 5] [--minutes 10]
import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { ensureBuilt } from '../scripts/project.mjs'
import { benchArchive } from './archive.mjs'
import { benchListing, benchLongLog } from './commands.mjs'
import { WRITERS, writeHistory } from './history/index.mjs'
import { benchLive } from './live.mjs'
import { benchScrolling } from './scroll.mjs'

const option = (value) => ({ type: 'string', default: value })
const { values } = parseArgs({
  options: {
    only: option('list,archive,handoff,live,scroll'),
    scale: option('1'),
    rounds: option('5'),
    minutes: option('10'),
  },
})
const parts = values.only.split(',')
const options = { scale: Number(values.scale), rounds: Number(values.rounds), minutes: Number(values.minutes) }

async function inScratchHome(title, work) {
  console.log(`\n${title}`)
  const home = mkdtempSync(join(tmpdir(), 'carryover-bench-'))
  try {
    await work(home)
  } finally {
    rmSync(home, { recursive: true, force: true })
  }
}

ensureBuilt()
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Ratios are CPU time as a share of the plain pass.`,
)
for (const agent of parts.includes('handoff') ? Object.keys(WRITERS) : []) {
  await inScratchHome(`One ${agent} log of ${200 * options.scale} MB`, (home) => benchLongLog(home, agent, options))
}
if (parts.includes('list') || parts.includes('archive') || parts.includes('live')) {
  await inScratchHome(`${2000 * options.scale} sessions, ${options.scale} GB`, async (home) => {
    const sessions = writeHistory(home, { sessions: 2000 * options.scale, megabytes: 1000 * options.scale })
    if (parts.includes('list')) benchListing(home, sessions, options)
    if (parts.includes('archive')) benchArchive(home, sessions, options)
    if (parts.includes('live')) await benchLive(home, sessions, options)
  })
}
if (parts.includes('scroll')) await inScratchHome('20,000 tasks, one of them with 50,000 messages', benchScrolling)
