// The calls shown on screen, joined to the model's side, which alone has exit codes and exact edits.
import { diffArrays } from 'diff'
import { type Fields, objectsOf, stringOf } from '../../log-io/fields'
import type { Action, FileEdit } from '../../model/events'
import type { ApiCall, Exchange } from './api-history'
import { describeAction } from './messages'
import { searchReplaceHunks } from './tool-use'
import type { UiRecord, UiRecords } from './ui-records'

const EDITS = [
  'editedExistingFile',
  'appliedDiff',
  'newFileCreated',
  'insertContent',
  'searchAndReplace',
  'fileDeleted',
]
const NOT_CALLS = ['updateTodoList', 'summarizeTask', 'finishTask']
const OTHER_CALLS = ['use_mcp_server', 'browser_action_launch', 'use_subagents']
/** Beyond this many differences the two files are not of the same conversation. */
const MAX_DIFFERENCES = 3000

function editOf(tool: string, fields: Fields): FileEdit {
  const path = stringOf(fields.path)
  const content = stringOf(fields.diff) || stringOf(fields.content)
  if (tool === 'fileDeleted') return { type: 'delete', path }
  if (tool === 'newFileCreated' && !/^(@@ |--- |=====|Index: |\*\*\* )/.test(content))
    return { type: 'write', path, content }
  return { type: 'patch', path, hunks: searchReplaceHunks(content) }
}

function shownActions({ kind, text, data }: UiRecord): Action[] {
  if (kind === 'command') return [{ type: 'command', command: text.replace(/REQ_APP$/, '').trim() }]
  const tool = stringOf(data.tool)
  if (kind === 'tool' ? !tool || NOT_CALLS.includes(tool) : !OTHER_CALLS.includes(kind)) return []
  const batch = objectsOf(data.batchFiles ?? data.batchDiffs)
  const files = (batch.length > 0 ? batch : [data]).filter((file) => stringOf(file.path))
  if (tool === 'readFile') return files.map((file) => ({ type: 'read', path: stringOf(file.path) }))
  if (EDITS.includes(tool)) return files.map((file) => ({ type: 'edit', edits: [editOf(tool, file)] }))
  const detail = [data.toolName, data.regex, data.query, data.path, data.content, data.mode].map(stringOf).find(Boolean)
  return [{ type: 'other', detail: detail ?? text }]
}

/** What both files agree on. They spell tool names, paths and HTML entities differently. */
function keyOf({ tool, action }: ApiCall): string {
  if (action.type === 'other') return tool.split(/_|(?=[A-Z])/)[0] ?? ''
  const subject = describeAction(action)
  return `${action.type} ${action.type === 'command' ? subject.replace(/&#?\w{1,6};|\W/g, '') : subject.split(/[\\/]/).at(-1)}`
}

export interface ShownCall extends ApiCall {
  /** The model's side has it too, so it was written out in full. */
  confirmed: boolean
}

/** The calls of each record, by its index. */
export function joinCalls(records: UiRecords, history: (Exchange | null)[]): ShownCall[][] {
  const shown = records.map((record, index) =>
    (record ? shownActions(record) : []).map((action, part): ShownCall => {
      return {
        id: `${index}.${part}`,
        tool: stringOf(record?.data.tool) || (record?.kind ?? ''),
        action,
        confirmed: false,
      }
    }),
  )
  // Roo used to erase what it had summarised. Those calls must not be paired with later ones that look the same.
  const erasedUntil = history.slice(0, 2).find((exchange) => exchange?.isSummary)?.ts ?? 0
  const ours = shown.flatMap((calls, index) => ((records[index]?.ts ?? erasedUntil) >= erasedUntil ? calls : []))
  const theirs = history.flatMap((exchange) => (exchange?.role === 'assistant' ? exchange.calls : []))
  let [left, right] = [0, 0]
  for (const { added, removed, count } of diffArrays(ours.map(keyOf), theirs.map(keyOf), {
    maxEditLength: MAX_DIFFERENCES,
  }) ?? []) {
    for (let step = 0; step < count; step++) {
      const call = added ? undefined : ours[left++]
      const exact = removed ? undefined : theirs[right++]
      if (!call || !exact) continue
      Object.assign(call, { result: exact.result, confirmed: true })
      if (call.action.type === 'read' || call.action.type === 'edit') call.action = exact.action
      else if (call.action.type === 'command' && exact.action.type === 'command')
        call.action.folder = exact.action.folder
    }
  }
  return shown
}
