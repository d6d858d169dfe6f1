// Where a log's text loses its secrets: before any fold can shorten, keep or show it.
import type { FileEdit, LogEvent } from '../model/events'
import { type MaskedSecret, maskFields, maskWithTags } from '../secrets'

function maskEdit(edit: FileEdit): FileEdit {
  if (edit.type === 'delete') return edit
  if (edit.type === 'write') {
    const content = maskWithTags(edit.content)
    return content === edit.content ? edit : { ...edit, content }
  }
  const hunks = edit.hunks.map(({ before, after }) => ({ before: maskWithTags(before), after: maskWithTags(after) }))
  const isSame = edit.hunks.every(({ before, after }, at) => before === hunks[at]?.before && after === hunks[at].after)
  return isSame ? edit : { ...edit, hunks }
}

/**
 * An event with no secret comes back itself. The output of calls that passed is most of a log and is not kept, so it is
 * left for whoever shows it to mask.
 */
export function maskEvent(event: LogEvent, masked: MaskedSecret[]): LogEvent {
  if (event.kind === 'usage' || (event.kind === 'result' && event.outcome === 'passed')) return event
  if (event.kind !== 'call' || event.action.type !== 'edit') return maskFields(event, masked)
  const { action } = event
  const edits = action.edits.map(maskEdit)
  return edits.every((edit, at) => edit === action.edits[at]) ? event : { ...event, action: { ...action, edits } }
}
