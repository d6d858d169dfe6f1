// What the archive keeps of text that can be bulk. It is masked first, since half a secret cannot be recognised.
import { mayDeliver } from '../analysis/delivery'
import { MARK } from '../analysis/own-text'
import type { StepOf } from '../analysis/step'
import { clip, clipMiddle, clipStart } from '../analysis/text'
import type { Action, EventOf, FileEdit } from '../model/events'
import { maskSecrets } from '../secrets'

const ENDS = { passed: 200, failed: 1000 }
const LONGEST_LINE = 300
const MOST_LINES = 50
const LONGEST_DELIVERY = 8000
const LONGEST_DETAIL = 4000
const LONGEST_ACTION = 100_000
const LONGEST_NOTICE = { attached: 20_000, other: 1000 }
const ERROR_LINE = /^.{0,200}?(?:error|exception|fatal|panic|fail).*/im

/** Both ends, and from between them the first error and the lines that name a test which has failed. */
function excerpt(output: string, hasFailed: boolean, failing: string[]): string {
  const end = hasFailed ? ENDS.failed : ENDS.passed
  if (output.length <= 3 * end) return output
  const error = hasFailed ? (ERROR_LINE.exec(output)?.index ?? -1) : -1
  const places = [error, ...failing.map((name) => output.indexOf(name))].filter((at) => at >= 0)
  const lines = [...new Set(places.map((at) => output.lastIndexOf('\n', at) + 1))]
    .filter((from) => from > end - LONGEST_LINE && from < output.length - end)
    .sort((one, other) => one - other)
    .slice(0, MOST_LINES)
    .map((from) => clip(output.slice(from, from + LONGEST_LINE).split('\n', 1)[0] ?? '', LONGEST_LINE))
  return [clip(output, end), ...lines, clipStart(output, end)].join('\n')
}

export function keptOutput(step: StepOf<'result'>, failing: string[]): string {
  const { outcome, run } = step
  const masked = (): string => (outcome === 'passed' ? maskSecrets(step.output).text : step.output)
  if (mayDeliver(step) && !run?.check) return clipMiddle(masked(), LONGEST_DELIVERY)
  if (outcome === 'passed' && !run?.check) return step.output && `[${step.output.length} characters, not archived]`
  const output = masked()
  if (mayDeliver(step) && output.length <= LONGEST_DELIVERY) return output
  return excerpt(output, (run?.outcome ?? outcome) !== 'passed' || mayDeliver(step), failing)
}

/** A patch with no hunks says that the file changed, and not how. */
function keptEdit(edit: FileEdit): FileEdit {
  if (edit.type === 'delete') return edit
  const sides = edit.type === 'write' ? [edit.content] : edit.hunks.flatMap(({ before, after }) => [before, after])
  if (sides.reduce((sum, { length }) => sum + length, 0) <= LONGEST_ACTION) return edit
  return edit.type === 'write' ? { type: 'patch', path: edit.path, hunks: [] } : { ...edit, hunks: [] }
}

export function keptAction(action: Action): Action {
  if (action.type === 'edit') return { type: 'edit', edits: action.edits.map(keptEdit) }
  if (action.type === 'other') return { type: 'other', detail: clip(action.detail, LONGEST_DETAIL) }
  return action.type === 'command' ? { ...action, command: clipMiddle(action.command, LONGEST_ACTION) } : action
}

/** What follows a compaction shows what the model was given back. Other notices are mostly attached files. */
export function keptNotice({ text, origin }: EventOf<'notice'>, followsCompaction: boolean): string {
  if (origin === 'goal' || origin === 'instructions' || text.includes(MARK)) return text
  return clip(text, followsCompaction || origin === 'command' ? LONGEST_NOTICE.attached : LONGEST_NOTICE.other)
}
