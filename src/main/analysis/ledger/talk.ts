// Where the conversation stands: what the person's next words may refer to, and whether the work before them is over.
import type { Action } from '../../events'
import type { Step } from '../step'
import { clip } from '../text'
import { type Question, questionIn } from './question'

export interface Talk {
  question: Question | null
  lastCall: string | null
  lastCallWasCommand: boolean
  /** The last turn ended normally. */
  ended: boolean
  /** Files were edited since the last piece of work was over. */
  worked: boolean
}

export const NO_TALK: Talk = { question: null, lastCall: null, lastCallWasCommand: false, ended: false, worked: false }

/** When the person speaks after such a turn, what concerned only that work ages. */
export const isWorkOver = ({ ended, worked }: Talk): boolean => ended && worked

const LONGEST_REFERENCE = 300

function subjectOf(action: Action): string {
  if (action.type === 'edit') return action.edits.map(({ path }) => path).join(', ')
  return action.type === 'read' ? action.path : action.type === 'command' ? action.command : action.detail
}

export function describe(action: Action, tool: string): string {
  const subject = subjectOf(action)
  return clip(action.type === 'command' ? subject : `${tool} ${subject}`.trim(), LONGEST_REFERENCE)
}

function moved(
  { lastCall, lastCallWasCommand }: Talk,
  question: Question | null,
  ended: boolean,
  worked: boolean,
): Talk {
  return { question, lastCall, lastCallWasCommand, ended, worked }
}

export function foldTalk(talk: Talk, step: Step): Talk {
  switch (step.kind) {
    case 'prompt':
      return talk.ended ? moved(talk, talk.question, false, false) : talk
    case 'reply': {
      const question = questionIn(step.text)
      return question === talk.question && !talk.ended ? talk : moved(talk, question, false, talk.worked)
    }
    case 'call': {
      const { action, tool } = step
      const worked = talk.worked || action.type === 'edit'
      const lastCallWasCommand = action.type === 'command'
      return { question: null, lastCall: describe(action, tool), lastCallWasCommand, ended: false, worked }
    }
    case 'wait': {
      if (step.reason !== 'question') return talk
      return { ...talk, question: questionIn(step.text) ?? { text: clip(step.text, LONGEST_REFERENCE), reply: '' } }
    }
    case 'turn-end':
      return talk.ended === (step.ending === 'completed') ? talk : moved(talk, talk.question, !talk.ended, talk.worked)
    default:
      return talk
  }
}
