// A round is all that happens from a message of the person's until they speak again after a turn that ended normally.
// What each round did to the files tells where one piece of work ends and the next begins.
import { deliversWork } from '../../shell'
import type { Step, StepOf } from '../step'

export interface Round {
  edited: string[]
  read: string[]
  /** It committed, pushed or opened a pull request, and edited nothing afterwards. */
  delivered: boolean
}

export interface Rounds {
  /** The number of the round under way, from 0. */
  current: number
  /** The latest rounds. The last is the current one. */
  latest: Round[]
  /** For every round before the current one, `w` if it edited or delivered something, and otherwise `-`. */
  worked: string
  /** The last turn ended normally. */
  completed: boolean
}

const NEW_ROUND: Round = { edited: [], read: [], delivered: false }
export const NO_ROUNDS: Rounds = { current: 0, latest: [NEW_ROUND], worked: '', completed: false }

const LATEST_ROUNDS = 16
const MOST_PATHS = 40

export const didWork = ({ edited, delivered }: Round): boolean => delivered || edited.length > 0

/** Paths outside the workspace stay absolute: an agent's own plans, memory and scratch files. */
const isInWorkspace = (path: string): boolean => !/^(?:\/|[a-z]:)/i.test(path)

function withPaths(known: string[], paths: string[]): string[] {
  const added = paths.filter((path) => isInWorkspace(path) && !known.includes(path))
  return added.length === 0 ? known : [...known, ...added].slice(-MOST_PATHS)
}

function withResult(round: Round, { action }: StepOf<'result'>): Round {
  let { edited, read, delivered } = round
  if (action.type === 'read') read = withPaths(read, [action.path])
  if (action.type === 'command') {
    read = withPaths(read, action.reads ?? [])
    delivered ||= deliversWork(action.command)
  }
  if (action.type === 'edit') {
    const paths = action.edits.map(({ path }) => path)
    edited = withPaths(edited, paths)
    delivered &&= !paths.some(isInWorkspace)
  }
  const same = edited === round.edited && read === round.read && delivered === round.delivered
  return same ? round : { edited, read, delivered }
}

const startsRound = (step: Step): boolean =>
  step.kind === 'prompt' || (step.kind === 'notice' && (step.origin === 'goal' || step.own?.type === 'handoff'))

export function foldRounds(rounds: Rounds, step: Step): Rounds {
  const round = rounds.latest.at(-1) ?? NEW_ROUND
  if (rounds.completed && startsRound(step)) {
    const latest = [...rounds.latest.slice(1 - LATEST_ROUNDS), NEW_ROUND]
    return {
      current: rounds.current + 1,
      latest,
      worked: rounds.worked + (didWork(round) ? 'w' : '-'),
      completed: false,
    }
  }
  if (step.kind === 'result' && step.outcome === 'passed') {
    const next = withResult(round, step)
    return next === round ? rounds : { ...rounds, latest: rounds.latest.with(-1, next) }
  }
  if (step.kind !== 'turn-end' && step.kind !== 'call' && step.kind !== 'reply') return rounds
  const completed = step.kind === 'turn-end' && step.ending === 'completed'
  return completed === rounds.completed ? rounds : { ...rounds, completed }
}
