// The command that failed last, if it is no check and the agent has got nothing done since, such as a refused push.
import { onlyReads } from '../shell'
import type { Passage } from './live-task/conversation'
import type { Step } from './step'
import { clip } from './text'
import { shortenText } from './wording/shorten'

export interface LastError extends Passage {
  command: string
}

const LONGEST_OUTPUT = 280
const LONGEST_COMMAND = 300
const LOOKED_AT = 4000

export function foldLastError(last: LastError | null, step: Step): LastError | null {
  if (step.kind === 'prompt' && step.via === 'typed') return null
  if (step.kind !== 'result' || step.action.type !== 'command' || step.outcome === 'unknown') return last
  const { command } = step.action
  const hasFailed = step.outcome === 'failed'
  if ((!hasFailed && !last) || onlyReads(command)) return last
  const text = hasFailed ? shortenText(step.output.slice(-LOOKED_AT).trim(), LONGEST_OUTPUT) : ''
  const isCheck = step.run?.check && step.run.outcome === 'failed'
  return text === '' || isCheck ? null : { text, command: clip(command, LONGEST_COMMAND), source: step.source }
}
