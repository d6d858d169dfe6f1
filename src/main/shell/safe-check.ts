// Which check of a line may be handed to somebody to run. Everything here is an allow-list: the unknown is unsafe.
import { outputsOf } from './arguments'
import { BY_WEIGHT, type Check, checksOf } from './checks'
import { type Command, readLine, textsOf, typed } from './line'
import { CHECKERS, setOf, TAKES_VALUE, TASK_RUNNERS } from './programs'
import { looks } from './reads'
import type { Word } from './syntax'
import { ASSIGNMENT, programName } from './wrappers'

export interface SafeCheck {
  command: string
  /** Where the line had moved to: relative to where it started, or absolute. */
  folder: string | null
}

/** They write nothing but caches and the build's own output. */
const TOOLS = setOf(`
  vitest jest mocha ava tap tape jasmine uvu node:--test tsx:--test bun:test deno:test playwright:test cypress:run
  pytest py.test unittest nose2 behave manage.py:test rspec cucumber rails:test phpunit pest artisan:test go:test
  gotestsum cargo:test cargo:t cargo:nextest dotnet:test ctest prove bats swift:test mix:test dart:test flutter:test
  bazel:test zig:test meson:test cabal:test stack:test svelte-check vite:build next:build deno:check py_compile
  go:build cargo:build cargo:check dotnet:build swift:build mix:compile bazel:build eslint oxlint stylelint biome:check
  biome:lint biome:ci prettier:--check next:lint deno:lint mypy pyright basedpyright pylint flake8 pyflakes ruff:check
  ruff:--check black:--check ty:check rubocop standardrb phpstan psalm phpcs go:vet golangci-lint:run staticcheck
  cargo:clippy cargo:--check shellcheck dart:analyze flutter:analyze mix:credo actionlint hadolint`)
const TYPE_CHECKERS = setOf('tsc tsgo vue-tsc')

/** Every part of a task's name has to be one of these: `test:unit` is safe, and `test:reset-db` is not. */
const TASK_PARTS = setOf(`
  t test tests spec specs unit int integration e2e ci all run once fast quick smoke coverage cov lint check checks verify validate
  build compile assemble type types typecheck tsc ts js vet clippy eslint mypy ruff pytest vitest jest node browser
  api web app client server frontend backend core cli lib debug`)
const FORMAT_CHECK = /^(?:fmt|format)[:_-]check$/

const LONG_OPTIONS = setOf(`
  run runInBand ci silent quiet verbose bail color colors no-color no-colors reporter reporters test-reporter test tests
  grep filter example testNamePattern test-name-pattern testPathPattern testPathPatterns testTimeout test-timeout
  timeout passWithNoTests no-coverage coverage cov no-cov maxWorkers workers concurrency test-concurrency project config
  workspace workspaces recursive if-present prefix dir cwd directory package manifest-path features all-features
  no-default-features all all-targets lib bins bin doc release locked frozen offline nocapture no-capture no-fail-fast
  fail-fast test-threads exact tb maxfail lf last-failed ff no-header durations disable-warnings ignore deselect noEmit
  pretty skipLibCheck strict check max-warnings ext no-cache continue no-daemon console stacktrace info no-restore
  no-build configuration verbosity output-on-failure extra group no-sync experimental-strip-types detectOpenHandles
  scheme destination concurrent no-config forceExit no-watch race count short v cover tags skip failfast pl am`)
/** One letter means different things to different tools: `-x` stops pytest at a failure, and makes RuboCop rewrite. */
const SHORT_OPTIONS = { test: /^-(?:[qvxs]+|[ktmnpgibeCF]|r[a-zA-Z]*|[jn]\d+)$/, other: /^-(?:[qvs]+|[prCFDWB]|j\d*)$/ }

const VARIABLES =
  /^(?:CI|NO_COLOR|FORCE_COLOR|TERM|TZ|LANG|LC_ALL|DEBUG|RUST_BACKTRACE|RUST_LOG|PYTHONPATH|PYTHONUNBUFFERED|PYTHONDONTWRITEBYTECODE|CGO_ENABLED|GOCACHE|GOMODCACHE|GOLANGCI_LINT_CACHE|UV_CACHE_DIR)=|^(?:NODE|RAILS|RACK|APP|MIX)_ENV=test$/
const SAFE_WRAPPERS = setOf(`
  env time timeout gtimeout cross-env npx bunx uvx corepack npm pnpm yarn bun uv poetry pipenv pdm hatch rye pixi bundle
  mise python py run exec x`)
/** Verbs with which a tool stops being a check, or never ends. */
const OTHER_VERBS = /^(?:watch|dev|init|install|clean|fix|update|deploy|publish)$/

function isSafeTask(task: string): boolean {
  // Gradle puts the module before the task.
  const name = task.replace(/^:(?:[\w-]+:)*/, '')
  return FORMAT_CHECK.test(name) || name.split(/[:_.-]|(?=[A-Z])/).every((part) => TASK_PARTS.has(part.toLowerCase()))
}

function isSafeOption(option: string, kind: keyof typeof SHORT_OPTIONS): boolean {
  if (
    option === '--' ||
    /^-Dtest=|^-only-testing:|^--watch(?:All)?=false$/.test(option) ||
    SHORT_OPTIONS[kind].test(option)
  )
    return true
  return LONG_OPTIONS.has(option.replace(/^--?|=.*/gs, ''))
}

function isSafePrefix(texts: string[]): boolean {
  return texts.every((text, at) => {
    if (ASSIGNMENT.test(text)) return VARIABLES.test(text.replace(/^\$env:/, ''))
    if (text.startsWith('-')) return text === '-m' || isSafeOption(text, 'other')
    return SAFE_WRAPPERS.has(programName(text)) || /^\d+[smh]?$/.test(text) || TAKES_VALUE.has(texts[at - 1] ?? '')
  })
}

function isSafeTool({ tool, args, isTask }: Check): boolean {
  if (isTask) return isSafeTask(tool)
  if (TYPE_CHECKERS.has(tool)) return args.includes('--noEmit')
  if (CHECKERS.has(tool)) return TOOLS.has(tool)
  // A script that is known by its name alone.
  const name = programName(tool).replace(/\.\w+$/, '')
  return (
    args.length === 0 &&
    (isSafeTask(name) || /[._](?:test|spec)$/.test(name) || /(?:^|\/)tests?\/test_\w+\.py$/.test(tool))
  )
}

function areSafeArguments(program: string, args: string[], { kind, tool }: Check): boolean {
  // These take every operand for one more task, where a package's script takes it for a file or a filter.
  const runsEach = TASK_RUNNERS.has(program) && !/^(?:npm|pnpm|yarn|bun)$/.test(program)
  // With no task, `make` runs whichever comes first in its file.
  if (runsEach && !args.includes(tool)) return false
  return args.every((arg, at) => {
    if (arg.startsWith('-'))
      return (
        (arg === '-w' && program === 'npm' && !args.includes('--')) ||
        isSafeOption(arg, kind === 'test' && !runsEach ? 'test' : 'other')
      )
    if (TAKES_VALUE.has(args[at - 1] ?? '')) return true
    return runsEach ? isSafeTask(arg) : !OTHER_VERBS.test(arg)
  })
}

/** Without `--watch`, the same check runs once. */
function runOnce(words: Word[]): Word[] {
  const kept = words.filter(({ text }) => !/^--watch(?:All)?$/.test(text))
  return kept.at(-1)?.text === '--' ? kept.slice(0, -1) : kept
}

function harmlessForm(command: Command, checks: Check[]): string | null {
  const { program, prefix, folder, redirections } = command
  const words = runOnce(command.words)
  const all = [...prefix, ...words]
  const isPlain =
    folder.known && all.every(({ raw, known }) => (known || /^[\w./*-]+$/.test(raw)) && !/[\n`]/.test(raw))
  const isRedirected = outputsOf(command).length > 0 || redirections.some(({ operator }) => operator.startsWith('<<'))
  if (!isPlain || isRedirected || !isSafePrefix(textsOf(prefix))) return null
  const args = textsOf(words.slice(1))
  return checks.every((check) => isSafeTool(check) && areSafeArguments(program, args, check)) ? typed(all) : null
}

/** A check that is taken out of its line loses the variables that the line set, such as the address of a test database. */
function setsUnknownVariable({ program, prefix, words }: Command): boolean {
  const texts = textsOf(program === '' ? prefix : /^(?:export|set)$/.test(program) ? words : [])
  if (program.startsWith('$env:')) return true
  if (program === 'source' || program === '.')
    return !/activate(?:\.\w+)?$|nvm\.sh$|\.cargo\/env$/.test(words[1]?.text ?? '')
  return texts.some((text) => ASSIGNMENT.test(text) && !text.startsWith('PATH=') && !isSafePrefix([text]))
}

/** The line's weightiest check as one simple command, if that is known to change nothing. */
export function safeCheck(line: string): SafeCheck | null {
  const { commands, isWhole } = readLine(line)
  const found = commands.map((command) => ({
    command,
    checks: command.isSubstituted ? [] : checksOf(textsOf(command.words)),
  }))
  const kind = BY_WEIGHT.find((each) => found.some(({ checks }) => checks.some((check) => check.kind === each)))
  for (const { command, checks } of isWhole ? found : []) {
    if (setsUnknownVariable(command)) return null
    const form = checks.some((check) => check.kind === kind) ? harmlessForm(command, checks) : null
    if (form) return { command: form, folder: command.folder.path || null }
  }
  return null
}

/** Whether all of a line only reads or checks, so that it is of no concern how far it got. */
export function changesNothing(line: string): boolean {
  const { commands, isWhole } = readLine(line)
  const isSafe = (command: Command): boolean => {
    const checks = checksOf(textsOf(command.words))
    return checks.length > 0 ? harmlessForm(command, checks) !== null : looks(command)
  }
  return isWhole && commands.every(isSafe)
}
