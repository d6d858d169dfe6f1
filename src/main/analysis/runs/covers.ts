import type { Invocation } from '../../shell/checks'
import { isAbsolute } from '../../shell/paths'
import { readCommandLine } from './checks-in-line'
import { selectionOf } from './selection'

function includesTarget(wide: string, narrow: string, tool: string): boolean {
  const base = wide.replace(/\/\.\.\.$/, '')
  if (base === narrow) return true
  if (tool.startsWith('go:') && base === wide) return false
  return narrow.startsWith(base) && /^[/:.[]/.test(narrow.slice(base.length))
}

/** Tools whose pass includes another's. */
const INCLUDES = new Set([
  'go:test>go:build',
  'go:vet>go:build',
  'cargo:test>cargo:build',
  'cargo:test>cargo:check',
  'cargo:build>cargo:check',
  'cargo:clippy>cargo:check',
  'dotnet:test>dotnet:build',
  'pytest>unittest',
  'test>test:unit',
])
/** A project's main task of a kind, which is taken to run that kind's tools. */
const MAIN_TASK = /^(?:tests?|test:(?:ci|all)|lint|build|type-?check)$/
/** A task that runs the project's other test tasks, apart from those that need more than a checkout. */
const ALL_TESTS = /^test[:_-](?:ci|all)$/
const PART_OF_ALL = /^test(?:[:_-](?:unit|integration))?$/
/** Phases of Maven and Gradle that come after the tests. */
const AFTER_TESTS = /^(?:verify|package|install|build|check)$/
const BROWSER_TESTS = /^(?:playwright|cypress):/

export function runsSameTool(later: Invocation, earlier: Invocation): boolean {
  if (INCLUDES.has(`${later.tool}>${earlier.tool}`)) return true
  if (ALL_TESTS.test(later.tool) && PART_OF_ALL.test(earlier.tool)) return true
  if (later.kind !== earlier.kind) return false
  if (later.tool === earlier.tool) return later.family === earlier.family
  if (later.isTask && earlier.isTask)
    return earlier.tool === 'test' && later.family === 'any' && AFTER_TESTS.test(later.tool)
  const [task, tool] = later.isTask ? [later, earlier] : [earlier, later]
  const related = task.family === tool.family || task.family === 'any'
  return task.isTask && related && MAIN_TASK.test(task.tool) && !BROWSER_TESTS.test(tool.tool)
}

/** `test:unit` is taken to run the folder `unit`, which holds a target or, for a `whole` one, is it. */
function isNamedFor(task: Invocation, target: string, whole: boolean): boolean {
  const part = task.isTask ? /^tests?[:_-](\w+)$/.exec(task.tool)?.[1] : undefined
  const folders = target.replace(/\/\.\.\.$/, '').split('/')
  return part !== undefined && (whole ? folders.at(-1) === part : folders.includes(part))
}

/** Whether a task for one folder of tests and a direct run stand for one another. */
function coversByFolder(later: Invocation, earlier: Invocation): boolean {
  const [task, tool] = later.isTask ? [later, earlier] : [earlier, later]
  if (!task.isTask || tool.isTask || tool.kind !== 'test' || (task.family !== tool.family && task.family !== 'any'))
    return false
  const [wide, narrow] = [selectionOf(later), selectionOf(earlier)]
  if (wide.filters.length > 0 || wide.places.join() !== narrow.places.join()) return false
  if (!later.isTask) return wide.targets.some((target) => isNamedFor(task, target, true))
  const { targets } = narrow
  return wide.targets.length === 0 && targets.length > 0 && targets.every((target) => isNamedFor(task, target, false))
}

// A `cd` to an absolute path is nearly always to the workspace itself.
export const sameFolder = (one: string, other: string): boolean =>
  one === other || (one === '' && isAbsolute(other)) || (other === '' && isAbsolute(one))

export function coversCheck(later: Invocation, earlier: Invocation): boolean {
  if (!sameFolder(later.folder, earlier.folder)) return false
  if (!runsSameTool(later, earlier)) return coversByFolder(later, earlier)
  const [wide, narrow] = [selectionOf(later), selectionOf(earlier)]
  if (wide.places.join() !== narrow.places.join()) return false
  // A task may switch extras on by itself.
  if (!later.isTask && !narrow.extras.every((extra) => wide.extras.includes(extra))) return false
  if (!wide.filters.every((filter) => narrow.filters.includes(filter))) return false
  const isIncluded = (target: string): boolean => wide.targets.some((each) => includesTarget(each, target, later.tool))
  return wide.targets.length === 0 || (narrow.targets.length > 0 && narrow.targets.every(isIncluded))
}

/** Two of its parts, each run whole, are taken for the task that runs all tests. */
function addUpTo(later: Invocation[], earlier: Invocation): boolean {
  if (!ALL_TESTS.test(earlier.tool)) return false
  const parts = later.filter(
    (each) => PART_OF_ALL.test(each.tool) && coversCheck({ ...each, tool: earlier.tool }, earlier),
  )
  return new Set(parts.map(({ tool }) => tool)).size > 1
}

/** Would a pass of the later command show the earlier one's failures to be fixed? */
export function covers(later: string, earlier: string): boolean {
  if (later === earlier) return true
  const [wide, narrow] = [readCommandLine(later), readCommandLine(earlier)]
  if (narrow.checks.length > 0)
    return narrow.checks.every(
      (check) => wide.checks.some((each) => coversCheck(each, check)) || addUpTo(wide.checks, check),
    )
  return narrow.scripts.length > 0 && narrow.scripts.every((script) => wide.scripts.includes(script))
}
