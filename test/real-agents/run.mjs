// `npm run test:agents`: installs the real agents, and plays each scenario with each in a scratch home.
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Option, program } from 'commander'
import { ensureBuilt, ROOT } from '../../scripts/project.mjs'
import { DRIVERS, giverTo } from './agents/index.mjs'
import { install } from './install.mjs'
import { SCENARIOS } from './scenarios/index.mjs'

const PLAY = fileURLToPath(new URL('play.mjs', import.meta.url))
const NODE_FOR_AGENTS = 24
const EXIT = { failed: 1, notRun: 2 }

const options = program
  .name('npm run test:agents --')
  .addOption(new Option('--agent <ids...>', 'only these agents').choices(DRIVERS.map(({ id }) => id)))
  .addOption(new Option('--scenario <names...>', 'only these').choices(SCENARIOS.map(({ name }) => name)))
  .addOption(new Option('--latest', 'the newest releases, to spot format drift').conflicts('offline'))
  .option('--install-only', 'download the agents and run nothing')
  .option('--offline', 'use only what is installed already')
  .option('--keep', 'keep the scratch homes of passing scenarios too')
  .addOption(
    new Option('--cache <folder>', 'where agents are installed')
      .env('CARRYOVER_AGENTS_CACHE')
      .default(join(ROOT, '.agents-cache'), '.agents-cache'),
  )
  .addOption(
    new Option('--node <program>', `Node ${NODE_FOR_AGENTS} or later, for the agents`)
      .env('CARRYOVER_AGENTS_NODE')
      .default(process.execPath, 'this Node'),
  )
  .addOption(
    new Option('--wrapper <program>', 'a sandbox, run as: WRAPPER HOME COMMAND...').env('CARRYOVER_AGENTS_WRAPPER'),
  )
  .parse()
  .opts()

const installs = new Map()
function installed(driver) {
  if (!installs.has(driver)) installs.set(driver, install(driver, { ...options, cache: resolve(options.cache) }))
  return installs.get(driver)
}

const PATH = [dirname(resolve(options.node)), '/usr/local/bin', '/usr/bin', '/bin']

function machineProblem() {
  if (process.platform !== 'linux') return 'the suite needs Linux'
  const missing = ['git', 'tmux'].find((name) => !PATH.some((folder) => existsSync(join(folder, name))))
  if (missing) return `${missing} is not installed`
  const major = Number.parseInt(execFileSync(options.node, ['-p', 'process.versions.node']), 10)
  return major < NODE_FOR_AGENTS ? `the agents need Node ${NODE_FOR_AGENTS}: name one with --node` : null
}

function play(scenario, drivers) {
  const home = mkdtempSync(join(tmpdir(), 'carryover-agents-'))
  writeFileSync(join(home, 'scratch'), '')
  const programs = Object.fromEntries(drivers.map((driver) => [driver.id, installed(driver).program]))
  const job = JSON.stringify({ scenario: scenario.name, programs })
  const command = ['env', `PATH=${PATH.join(':')}`, process.execPath, PLAY, job]
  const clean = ['env', '-i', `HOME=${home}`, 'SHELL=/bin/bash', 'TERM=xterm-256color', 'LANG=C.UTF-8']
  const [file, ...args] = [...(options.wrapper ? [options.wrapper, home] : clean), ...command]
  const { status, stdout, stderr, error } = spawnSync(file, args, { encoding: 'utf8' })
  if (status !== 0) return ['FAILED', `see ${home}\n${error?.message ?? stderr}`]
  if (!options.keep) rmSync(home, { recursive: true, force: true })
  return ['passed', [stdout.trim(), options.keep && home].filter(Boolean).join('; ')]
}

function outcome(scenario, driver, obstacle) {
  if (obstacle) return ['not run', obstacle]
  const drivers = scenario.needsGiver?.(driver) ? [driver, giverTo(driver)] : [driver]
  const missing = drivers.find((each) => installed(each).problem)
  if (missing) return ['not run', `${missing.id}: ${installed(missing).problem}`]
  return options.installOnly ? ['installed', ''] : play(scenario, drivers)
}

const obstacle = options.installOnly ? null : machineProblem()
if (!options.installOnly) ensureBuilt()
const verdicts = []
for (const driver of DRIVERS.filter(({ id }) => options.agent?.includes(id) ?? true)) {
  const chosen = SCENARIOS.filter(({ name, suits }) => suits(driver) && (options.scenario?.includes(name) ?? true))
  for (const scenario of chosen) {
    const [verdict, detail] = outcome(scenario, driver, obstacle)
    const agent = `${driver.id} ${installs.get(driver)?.version ?? ''}`
    console.log(`${agent.padEnd(22)}${scenario.name.padEnd(18)}${verdict.padEnd(11)}${detail}`.trimEnd())
    verdicts.push(verdict)
  }
}
if (verdicts.includes('FAILED')) process.exitCode = EXIT.failed
else if (verdicts.includes('not run') || verdicts.length === 0) process.exitCode = EXIT.notRun
