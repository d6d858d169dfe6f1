// Whether a later run included one particular failure, though it may have run less than the run that showed it.
import type { Failure } from '../../../shared/work'
import type { Invocation } from '../../shell/checks'
import { baseName, enter, isAbsolute } from '../../shell/paths'
import { readCommandLine } from './checks-in-line'
import { covers, coversCheck, runsSameTool, sameFolder } from './covers'
import { EVERYTHING, selectionOf } from './selection'

export interface PlacedFailure extends Failure {
  command: string
  /** The file or package that holds it, if the output tells. */
  home: string | null
}

const NAME_FILTER = /^(?:-[ktge]|-run|-Dtest|-only-testing|--(?:grep|example|tests|testNamePattern|test-name-pattern))$/
const PACKAGE_FILTER = /^(?:-[pF]|-pl|--(?:filter|package|workspace))$/
const PATH_FILTER = /^--testPathPatterns?$/

/** Runners join suites and tests in different ways, and people type them in yet others. */
const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '')

/** A pattern from a log is never run as a regular expression: its alternatives, wildcards and anchors are enough. */
function matchesName(pattern: string, name: string): boolean {
  if (/\bnot\b |^!|!=|!~|\(\?!/.test(pattern) && !letters(name).includes(letters(pattern))) return false
  const ends = name.split('/').map(letters)
  return pattern.split(/\||,| or /).some((choice) => {
    const pieces = choice
      .replace(/^\w+[~=]/, '')
      .split(/\.[*+]|\*| and |#/)
      .map(letters)
    if (pieces.join('') === '' || !pieces.every((piece) => letters(name).includes(piece))) return false
    return !pattern.endsWith('$') || ends.some((end) => end.endsWith(pieces.at(-1) ?? ''))
  })
}

const holds = (path: string, part: string): boolean => `/${path}/`.includes(`/${part}/`)

/** Runners print paths from their own root, which may lie above or below where the line ran. */
function isAt(home: string, folder: string, target: string): boolean {
  const path = enter(isAbsolute(folder) ? '' : folder, target)
  return holds(home, path) || `/${path}`.endsWith(`/${home}`) || (folder === '' && holds(home, target))
}

function picks(target: string, later: Invocation, home: string, { kind, name }: Failure): boolean {
  if (later.tool.startsWith('go:')) {
    const inPackage = kind === 'test' ? home : home.replace(/\/?[^/]*$/, '')
    const folder = target.replace(/\/\.\.\.$/, '')
    return folder === target ? `/${inPackage}`.endsWith(`/${folder}`) : holds(inPackage, folder)
  }
  if (later.tool.startsWith('cargo:')) return name.includes(target)
  const [file = '', ...test] = target.split('::')
  if (/^\w+(?:\.\w+)*$/.test(target) && /^(?:unittest|manage\.py:test)$/.test(later.tool))
    return target.split('.').every((part) => name.split(/\W+/).includes(part))
  if (test.length > 0)
    return isAt(home, later.folder, file) && `${name}[`.replaceAll('::', '[').includes(`${test.join('[')}[`)
  // Jest, Vitest and their like take any part of a path.
  const isPart = later.family === 'js' && !/[/]|\.[jt]sx?$/.test(target) && home.includes(target)
  return (
    isPart ||
    (home !== '' && (isAt(home, later.folder, target) || isAt(home.replace(/:\d+$/, ''), later.folder, target)))
  )
}

function passesFilter(filter: string, later: Invocation, home: string, { name }: Failure): boolean {
  const [, option = '', value = ''] = /^([^=:]+)[=:](.*)$/s.exec(filter) ?? []
  const takesNames = /^(?:dotnet:test|phpunit|pest|artisan:test|swift:test|deno:test)$/.test(later.tool)
  if (NAME_FILTER.test(option) || (option === '--filter' && takesNames)) {
    // These match a test's file or class as well as its name. Java's runners print a class without its package.
    const withHome = /^(?:-k|-Dtest|--tests)$/.test(option) ? `${baseName(home)} ${name}` : name
    return matchesName(option === '--tests' ? value.replace(/^(?:[a-z]\w*\.)+(?=[A-Z])/, '') : value, withHome)
  }
  if (PATH_FILTER.test(option)) return value.split('|').some((part) => matchesName(part, home))
  if (option === '--test') return holds(home, `tests/${value}.rs`)
  if (filter === '--lib') return /(?:^|\/)src\//.test(home)
  if (/^--(?:lf|last-failed|only-failures)$/.test(filter)) return true
  return PACKAGE_FILTER.test(option) && holds(home, baseName(value))
}

/** Any of a project's tasks may have a test runner behind it, and so may a script that we do not know. */
function mayRunSame(later: Invocation, earlier: Invocation | null, { kind }: Failure): boolean {
  if (earlier && runsSameTool(later, earlier)) return true
  if (kind !== 'test' || later.kind !== 'test') return false
  if (!earlier) return true
  const isRelated = later.family === earlier.family || later.family === 'any' || earlier.family === 'any'
  return isRelated && earlier.isTask !== later.isTask
}

/** Where a check ran, after `cd` and options such as `--prefix`. */
const placeOf = (check: Invocation): string =>
  selectionOf(check).places.reduce((folder, option) => enter(folder, option.replace(/^[^=]*=/, '')), check.folder)

/** The failure's home from where its line started. Empty if it is not known. */
function homeFrom(place: string, { home }: PlacedFailure): string {
  if (!home) return ''
  return isAbsolute(place) || holds(home, place) ? home : enter(place, home)
}

const picksByName = (filter: string): boolean => NAME_FILTER.test(filter.split(/[=:]/, 1)[0] ?? '')

function includes(later: Invocation, earlier: Invocation | null, failure: PlacedFailure): boolean {
  if (earlier && coversCheck(later, earlier)) return true
  if (!mayRunSame(later, earlier, failure)) return false
  const [now, then] = [selectionOf(later), earlier ? selectionOf(earlier) : EVERYTHING]
  if (!later.isTask && then.extras.some((extra) => !now.extras.includes(extra))) return false

  const [place, earlierPlace] = [placeOf(later), earlier ? placeOf(earlier) : '']
  const home = homeFrom(earlierPlace, failure)
  const isSamePlace = sameFolder(place, earlierPlace)
  const reachesHome = place === '' ? now.targets.length > 0 : holds(home, isAbsolute(place) ? baseName(place) : place)
  if (!isSamePlace && !reachesHome) return false

  // Picking among tests does not change what is compiled.
  const filters = now.filters.filter(
    (each) => !then.filters.includes(each) && (failure.kind === 'test' || !picksByName(each)),
  )
  if (!filters.every((filter) => passesFilter(filter, later, home, failure))) return false
  if (now.targets.length === 0) return filters.length > 0 || (!!earlier && runsSameTool(later, earlier))
  const hasSameTargets = then.targets.length > 0 && then.targets.every((each) => now.targets.includes(each))
  if (isSamePlace && (hasSameTargets || (home === '' && filters.some(picksByName)))) return true
  return now.targets.some((target) => picks(target, { ...later, folder: place }, home, failure))
}

/** Of a line's checks, those that may have shown a failure. */
function suspects({ command, kind, name }: PlacedFailure): Invocation[] {
  const { checks } = readCommandLine(command)
  const likely = checks.filter((check) =>
    /^TS\d/.test(name) ? check.kind === 'build' : (check.kind === 'test') === (kind === 'test'),
  )
  return likely.length > 0 ? likely : checks
}

export function reruns(command: string, failure: PlacedFailure): boolean {
  if (covers(command, failure.command)) return true
  const later = readCommandLine(command).checks
  const earlier = suspects(failure)
  return (earlier.length > 0 ? earlier : [null]).every((check) => later.some((each) => includes(each, check, failure)))
}
