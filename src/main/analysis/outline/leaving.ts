// People type "exit" to an agent as they would to a shell, and then break off the turn that it starts.
import type { Step } from '../step'

/** `idle` is after a turn that ended normally, and `leaving` after nothing but such a word since. */
export type Leaving = 'busy' | 'idle' | 'leaving'

export const NOT_LEAVING: Leaving = 'idle'

const EXIT = /^\s*[/:\\]?(?:exit|quit|w?q|logout|退出|終了|종료)(?:\(\))?[.!。]?\s*$/i

export function foldLeaving(state: Leaving, step: Step): Leaving {
  switch (step.kind) {
    case 'prompt':
      return state !== 'busy' && EXIT.test(step.text) ? 'leaving' : 'busy'
    case 'turn-end':
      return step.ending === 'completed' ? 'idle' : state === 'idle' ? 'busy' : state
    case 'call':
    case 'plan':
      return 'busy'
    case 'reply':
      return state === 'idle' ? 'busy' : state
    default:
      return state
  }
}
