import { readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { PLAIN_PASS, reopen, reportRatios } from './commands.mjs'
import { COMMAND, measure, measureInTurns, report } from './measure.mjs'

const MEMORY_TARGET_MIB = 250
const sizeOf = (files) => files.reduce((sum, file) => sum + statSync(file).size, 0)

export function benchArchive(home, sessions, { rounds, scale }) {
  const data = join(home, 'data')
  const [longest] = sessions
    .filter(({ file }) => file.includes('.claude'))
    .sort((a, b) => sizeOf([b.file]) - sizeOf([a.file]))
  const log = reopen('claude-code', longest)
  let [appends, missed] = [0, 0]
  const search = (words, isRight = (hits) => hits.length > 0) => {
    const run = measure(home, [COMMAND, 'search', words, '--json'])
    if (!isRight(JSON.parse(run.stdout).hits)) missed++
    return run
  }
  const results = measureInTurns(rounds, {
    'plain pass': () => measure(home, [PLAIN_PASS, home]),
    'filling the archive, no index': () => rmSync(data, { recursive: true, force: true }) ?? search('stale ledger'),
    'search, words that most tasks have': () => search('npm test ledger'),
    'search, after an append': () => {
      log.completed(`The cause is rounding mode ${++appends}.`)
      return search(`"rounding mode ${appends}"`, (hits) => hits.length === 1 && hits[0].taskId.endsWith(longest.id))
    },
    'list, warm': () => measure(home, [COMMAND, 'list', '--all', '--json']),
  })
  const targets = {
    'filling the archive, no index': 4,
    'search, words that most tasks have': 0.05,
    'search, after an append': 0.05,
    'list, warm': 0.035,
  }
  reportRatios(results, targets, scale === 1 ? MEMORY_TARGET_MIB : undefined)
  report('searches with a wrong result', String(missed), missed, 0)
  const bytes = sizeOf(readdirSync(data).flatMap((name) => (name.startsWith('archive.db') ? join(data, name) : [])))
  const share = bytes / sizeOf(sessions.map(({ file }) => file))
  report('archive, as a share of the logs', `${share.toFixed(3)}  ${(bytes / 1e6).toFixed(0)} MB`, share, 0.1)
}
