// Which checks one program and its arguments run.
import type { CheckKind } from '../../shared/work'
import { CHECKERS, type Family, INTERPRETERS, SHELLS, TAKES_VALUE, TASK_RUNNERS } from './programs'
import { firstOperand, programName, unwrap } from './wrappers'

/** One check within a command line. */
export interface Invocation {
  kind: CheckKind
  /** A program such as `go:test`, or a task such as `test:unit`. */
  tool: string
  isTask: boolean
  family: Family
  args: string[]
  /** Where the line's `cd` left it. Empty without one. */
  folder: string
}

export type Check = Omit<Invocation, 'folder'>

export const BY_WEIGHT: CheckKind[] = ['test', 'build', 'lint']

const TASK_KINDS: [CheckKind, RegExp][] = [
  [
    'test',
    /(?:^|[:_.-])(?:tests?|specs?|e2e|unit|pytest|vitest|jest|coverage|verify)(?:$|[:_.-])|^test[A-Z]|Test$|^t$|^ci$/,
  ],
  ['lint', /(?:^|[:_.-])(?:(?:es|style)?lint|clippy|vet|mypy|ruff)(?:$|[:_.A-Z-])|^(?:fmt|format)[:_-]check$/],
  ['build', /(?:^|[:_.-])(?:build|compile|assemble|type-?check|check[:-]types|tsc)(?:$|[:_.A-Z-])/],
  ['lint', /(?:^|:)(?:check|validate)(?:$|:)/],
]
const PACKAGE_CHORES =
  /^(?:i|install|add|remove|rm|uninstall|update|up|upgrade|ls|list|view|info|why|init|create|link)$/
const ONLY_ASKS = /^(?:--help|-h|--version|-version|--collect-only|--co|--listTests|--list|-list|--dry-run|--init)$/

const taskKind = (task: string): CheckKind | undefined => TASK_KINDS.find(([, pattern]) => pattern.test(task))?.[0]

function knownChecker(program: string, args: string[]): Check | null {
  const at = firstOperand(args, 0)
  const flags = args.filter((arg) => arg.startsWith('--'))
  for (const part of [args[at], ...flags, undefined]) {
    const tool = part === undefined ? program : `${program}:${part}`
    const known = CHECKERS.get(tool)
    if (known) return { ...known, tool, isTask: false, args: args.filter((arg) => arg !== part) }
  }
  return null
}

/** Spells out the short options that mean different things to different package managers. */
function longOptions(program: string, args: string[]): string[] {
  if (program === 'pnpm') return args.filter((arg) => arg !== '-r' && arg !== '-w')
  return args.map((arg, at) => (arg === '-w' || (arg === 'workspace' && at === 0) ? '--workspace' : arg))
}

function packageScript(program: string, given: string[]): Check[] {
  const args = longOptions(program, given)
  let at = firstOperand(args, 0)
  const explicit = args[at] === 'run' || args[at] === 'run-script'
  if (explicit) at = firstOperand(args, at + 1)
  const task = args[at] ?? ''
  if (!explicit && (task === 'ci' || PACKAGE_CHORES.test(task))) return []
  if (task === 'exec') return checksOf(unwrap([program, ...args.slice(at)]))
  const direct = program === 'npm' ? null : knownChecker(task, args.slice(at + 1))
  const kind = taskKind(task)
  if (direct || !kind) return direct ? [direct] : []
  const rest = args.filter((arg, index) => index !== at && arg !== 'run' && arg !== 'run-script')
  return [{ kind, tool: task === 't' ? 'test' : task, isTask: true, family: 'js', args: rest }]
}

function buildToolKind(program: string, task: string, args: string[]): CheckKind | undefined {
  const skipsTests = args.some(
    (arg, at) => /^-D(?:skipTests|maven\.test\.skip)/.test(arg) || (arg === '-x' && args[at + 1] === 'test'),
  )
  if (/^(?:mvn|gradle)/.test(program) && /^(?:package|install|verify|build|check)$/.test(task)) {
    return skipsTests ? 'build' : 'test'
  }
  if (program.endsWith('make') && (task === 'check' || task === 'all')) return task === 'all' ? 'build' : 'test'
  return taskKind(task)
}

function runnerTasks(program: string, family: Family, args: string[]): Check[] {
  const isOperand = (arg: string, at: number): boolean =>
    !/^-|=/.test(arg) && !TAKES_VALUE.has(args[at - 1] ?? '') && args[at - 1] !== '-x'
  const operands = args.filter(isOperand)
  const options = args.filter((arg, at) => !isOperand(arg, at))
  if (program === 'composer' && operands[0] === 'require') return []
  return (operands.length === 0 && program.endsWith('make') ? ['all'] : operands).flatMap((task) => {
    const kind = buildToolKind(program, task, args)
    return kind ? [{ kind, tool: task, isTask: true, family, args: options }] : []
  })
}

/** `./scripts/test.sh` and `python tests/test_io.py` say what they are by name. */
function namedScript(path: string, args: string[]): Check[] {
  const name = /^(.+)\.(?:sh|bash|ps1|py|rb|[cm]?[jt]s)$/.exec(programName(path))?.[1]
  const named = name && /^(?:run[_-]?)?tests?$|^test[_-]|[._](?:test|spec)$|^(?:lint|build)$/.test(name)
  return named ? [{ kind: taskKind(name) ?? 'test', tool: path, isTask: false, family: 'other', args }] : []
}

export function checksOf([path = '', ...args]: string[]): Check[] {
  if (args.some((arg) => ONLY_ASKS.test(arg))) return []
  const program = programName(path)
  const known = knownChecker(program, args)
  if (known) return [known]
  const family = TASK_RUNNERS.get(program)
  if (family) return family === 'js' ? packageScript(program, args) : runnerTasks(program, family, args)
  if (!INTERPRETERS.has(program) && !SHELLS.has(program)) return namedScript(path, args)
  const [script = '', ...rest] = args.slice(firstOperand(args, 0))
  const checker = knownChecker(programName(script).replace(/\.[cm]?js$/, ''), rest)
  return checker ? [checker] : namedScript(script, rest)
}
