import { spawnSync } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { WRITERS, work, writeHistory } from './history/index.mjs'
import { COMMAND, measure, measureInTurns, report } from './measure.mjs'

export const PLAIN_PASS = fileURLToPath(new URL('./plain-pass.mjs', import.meta.url))
const CCUSAGE = 'ccusage@20.0.24'
const MEMORY_TARGET_MIB = 200

const dropIndex = (home) => rmSync(join(home, 'data'), { recursive: true, force: true })

export function reportRatios(results, targets, memoryTarget) {
  for (const [name, { cpu, mebibytes }] of Object.entries(results)) {
    const ratio = cpu / results['plain pass'].cpu
    report(name, `${ratio.toFixed(3)}  ${cpu.toFixed(2)} s  ${mebibytes.toFixed(0)} MiB`, ratio, targets[name])
  }
  const peak = Math.max(...Object.keys(targets).map((name) => results[name].mebibytes))
  report('peak memory', `${peak.toFixed(0)} MiB`, peak, memoryTarget)
}

function installCcusage(folder) {
  spawnSync('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', CCUSAGE], { stdio: 'ignore' })
  const root = join(folder, 'node_modules', 'ccusage')
  if (existsSync(root)) return join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.ccusage)
  report(CCUSAGE, 'not run: it could not be installed')
  return null
}

export function benchListing(home, sessions, { rounds, scale }) {
  const ccusage = installCcusage(join(home, 'tools'))
  let wrong = 0
  const list = () => {
    const run = measure(home, [COMMAND, 'list', '--all', '--json'])
    const statuses = new Map(JSON.parse(run.stdout).tasks.map(({ sessionId, status }) => [sessionId, status]))
    wrong = Math.max(wrong, sessions.filter(({ id, status }) => statuses.get(id) !== status).length)
    return run
  }
  const results = measureInTurns(rounds, {
    'plain pass': () => measure(home, [PLAIN_PASS, home]),
    ...(ccusage && { [CCUSAGE]: () => measure(home, [ccusage, 'session', '--json', '--offline']) }),
    'list, no index': () => dropIndex(home) ?? list(),
    'list, warm': list,
  })
  reportRatios(results, { 'list, no index': 0.2, 'list, warm': 0.035 }, scale === 1 ? MEMORY_TARGET_MIB : undefined)
  report('wrong statuses', `${wrong} of ${sessions.length}`, wrong, 0)
}

/** Goes on with a session, as its agent would. */
export function reopen(agent, { id, cwd, file }) {
  const write = (record) => appendFileSync(file, `${JSON.stringify(record)}\n`)
  appendFileSync(file, '\n')
  return WRITERS[agent]({ id, cwd, write, stamp: () => new Date().toISOString(), started: Date.now() })
}

function benchHook(home, agent, session, log) {
  const input = JSON.stringify({ hook_event_name: 'UserPromptSubmit', transcript_path: session.file })
  const hook = () => measure(home, [COMMAND, 'hook', agent], input)
  hook()
  const { bare, quiet } = measureInTurns(41, {
    bare: () => measure(home, ['-e', '0']),
    quiet: () => work(log) ?? hook(),
  })
  const ratio = quiet.wall / bare.wall
  report('hook with nothing to say, to node -e 0', `${ratio.toFixed(2)}  ${quiet.wall.toFixed(0)} ms wall`, ratio, 2)
}

export function benchLongLog(home, agent, { rounds, scale }) {
  const [session] = writeHistory(home, { sessions: 1, megabytes: 200 * scale, agent })
  const log = reopen(agent, session)
  const handoff = () => measure(home, [COMMAND, 'handoff', session.id])
  const afterAppend = () => log.run('git status', 'clean', false) ?? handoff()
  const results = measureInTurns(rounds, {
    'plain pass': () => measure(home, [PLAIN_PASS, home]),
    'handoff, no index': () => dropIndex(home) ?? handoff(),
    'handoff, after an append': afterAppend,
  })
  reportRatios(
    results,
    { 'handoff, no index': 1.5, 'handoff, after an append': 0.2 },
    scale === 1 ? MEMORY_TARGET_MIB : undefined,
  )
  benchHook(home, agent, session, log)
}
