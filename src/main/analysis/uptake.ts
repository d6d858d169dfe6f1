// Follows a session from the handoff note that it received up to its first edit.
import type { Uptake } from '../../shared/task'
import type { Action } from '../model/events'
import { editsOf, readsOf, searches } from '../shell'
import { isAbsolute } from '../shell/paths'
import type { Step } from './step'

export interface UptakeState {
  /** The paths in the note. Null until a note arrives. */
  named: string[] | null
  steps: number
  edited: boolean
  namedReads: string[]
  otherReads: string[]
  searches: number
}

export const NO_UPTAKE: UptakeState = {
  named: null,
  steps: 0,
  edited: false,
  namedReads: [],
  otherReads: [],
  searches: 0,
}

/** A few looks beyond the note are fair: a helper, a config file. This many means that the note is not being used. */
const LOOKS_ELSEWHERE = 5
const MOST_PATHS = 200
const SEARCH_TOOL = /grep|glob|search|list_?(?:files|dir)|^ls$/i

function pathsIn(note: string): string[] {
  const spans = [...note.matchAll(/`([^`\n]{1,300})`/g)].map((match) => match[1] ?? '')
  const words = note.split(/[^\p{L}\p{N}_./@+-]+/u)
  const paths = [...words, ...spans]
    .map((word) => word.replace(/(?:\.|:\d+){1,3}$/, '').replace(/^\.\//, ''))
    .filter((word) => word.length <= 300 && /\.[a-z]\w{0,9}$|^[A-Z]\w{1,20}file$/.test(word))
  return [...new Set(paths)].slice(0, MOST_PATHS)
}

function withRead(state: UptakeState, path: string): UptakeState {
  const named = state.named?.some((name) => name === path || path.endsWith(`/${name}`) || name.endsWith(`/${path}`))
  const list = named ? 'namedReads' : 'otherReads'
  if (state[list].includes(path) || state[list].length >= MOST_PATHS) return state
  return { ...state, [list]: [...state[list], path] }
}

function withCall(state: UptakeState, tool: string, action: Action): UptakeState {
  const editsByShell = action.type === 'command' && editsOf(action.command).some(({ path }) => !isAbsolute(path))
  if (action.type === 'edit' || editsByShell) return { ...state, edited: true }
  const reads =
    action.type === 'read' ? [action.path] : action.type === 'command' ? (action.reads ?? readsOf(action.command)) : []
  const searched = action.type === 'command' ? searches(action.command) : SEARCH_TOOL.test(tool)
  return reads.reduce(withRead, { ...state, steps: state.steps + 1, searches: state.searches + Number(searched) })
}

export function foldUptake(state: UptakeState, step: Step): UptakeState {
  if (state.named === null) {
    return step.kind === 'notice' && step.own?.type === 'handoff' ? { ...state, named: pathsIn(step.text) } : state
  }
  return step.kind === 'call' && !state.edited ? withCall(state, step.tool, step.action) : state
}

export function viewUptake({ named, steps, edited, namedReads, otherReads, searches }: UptakeState): Uptake | null {
  if (named === null) return null
  const reExploring = otherReads.length + searches >= LOOKS_ELSEWHERE
  return { stepsBeforeFirstEdit: steps, edited, namedReads, otherReads, reExploring }
}
