// Commands that left something switched off or put aside, and that no later command has put back.
import { sideEffectsOf, undoes } from '../shell'
import type { Passage } from './live-task/conversation'
import type { Step } from './step'
import { clip } from './text'

const MOST_EFFECTS = 8
const LONGEST_COMMAND = 1000

export function foldSideEffects(effects: Passage[], step: Step): Passage[] {
  if (step.kind !== 'result' || step.outcome !== 'passed' || step.action.type !== 'command') return effects
  const { command } = step.action
  const made = sideEffectsOf(command).map((text) => clip(text, LONGEST_COMMAND))
  const left = effects.filter(({ text }) => !made.includes(text) && !undoes(command, text))
  if (made.length === 0 && left.length === effects.length) return effects
  return [...left, ...made.map((text) => ({ text, source: step.source }))].slice(-MOST_EFFECTS)
}
