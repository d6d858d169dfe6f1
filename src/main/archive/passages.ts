// What a search finds of each step.
import type { Speaker } from '../../shared/archive'
import { describeAction } from '../analysis/interruption'
import { absolutePath } from '../analysis/paths'
import { plainText } from '../analysis/runs/output'
import type { Step, StepOf } from '../analysis/step'
import { clip } from '../analysis/text'

/** `look` is a tool's too, but counts for less: a file that was read, or a search. */
export const VOICES = ['user', 'assistant', 'tool', 'look'] as const
export type Voice = (typeof VOICES)[number]

export const speakerOf = (voice: Voice): Speaker => (voice === 'look' ? 'tool' : voice)

export interface Passage {
  voice: Voice
  text: string
  at: number | null
  record: number
  /** Counted as if nothing had been rewound. */
  row?: number
  /** Where it is not the log's own. */
  file?: string
}

type Said = [voice: Voice, text: string]

const LONGEST_COMMAND = 4000
const LONGEST_DETAIL = 300
const FAILURES_NAMED = 20
/** An agent's search is in its log before it is answered, and would be its own best hit. */
const OWN_SEARCH = /search_tasks|read_conversation|\bcarryover search\b/

function ofCall({ action, tool, folders }: StepOf<'call'>): Said {
  // The whole path ends in the relative one, so either finds it.
  const whole = (path: string): string => (folders ? absolutePath(path, folders.workspace) : path)
  switch (action.type) {
    case 'command':
      return ['tool', clip(action.command, LONGEST_COMMAND)]
    case 'edit': {
      const paths = action.edits.flatMap((edit) => [edit.path, (edit.type === 'patch' && edit.movedTo) || []].flat())
      return ['tool', paths.map(whole).join('\n')]
    }
    case 'read':
      return ['look', whole(action.path)]
    case 'other':
      return ['look', clip(describeAction(action, tool), LONGEST_DETAIL)]
  }
}

const isOwnSearch = ({ action, tool }: StepOf<'call'>): boolean =>
  (action.type === 'command' || action.type === 'other') && OWN_SEARCH.test(describeAction(action, tool))

function ofResult({ run, outcome }: StepOf<'result'>, kept: string): Said | null {
  if ((run?.outcome ?? outcome) !== 'failed') return null
  const output = plainText(kept)
  const named = (run?.failures ?? []).slice(0, FAILURES_NAMED).flatMap(({ name, error }) => [name, error ?? ''])
  return ['tool', [...named.filter((text) => !output.includes(text)), output].join('\n')]
}

/** `output` is what is kept of a result, and `todos` are those that the list already had. */
export function saidIn(step: Step, output: string, todos: string[]): Said | null {
  switch (step.kind) {
    case 'prompt':
      return ['user', [step.text, ...(step.attachments ?? [])].join('\n')]
    case 'answer':
      return ['user', `${step.question}\n${step.text}`]
    case 'notice':
      return step.origin === 'goal' || step.origin === 'command' ? ['user', clip(step.text, LONGEST_COMMAND)] : null
    case 'reply':
    case 'plan':
    case 'report':
    case 'wait':
      return ['assistant', step.text]
    case 'compaction':
      return ['assistant', step.summary ?? '']
    case 'todos':
      return ['assistant', step.todos.flatMap(({ text }) => (todos.includes(text) ? [] : text)).join('\n')]
    case 'call':
      return isOwnSearch(step) ? null : ofCall(step)
    case 'result':
      return ofResult(step, output)
    case 'turn-end':
      return step.error ? ['tool', `${step.error.code ?? ''} ${step.error.message}`] : null
    default:
      return null
  }
}
