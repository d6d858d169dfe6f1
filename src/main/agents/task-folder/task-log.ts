// One task folder, as Cline up to 3.x, Roo Code, Zoo Code and early Kilo Code write it.
import { basename, dirname, join, sep } from 'node:path'
import { type Problem, ProblemError, throwProblem, toProblem } from '../../../shared/problem'
import type { EventSink } from '../../log-io/decoder'
import { readDocument, readOptionalJson, readText, wholeReader } from '../../log-io/document'
import { fieldsOf, listOf, numberOf, objectsOf, optionalString, stringOf, tagText } from '../../log-io/fields'
import { fileState, filesState } from '../../log-io/files'
import type { SessionInfo } from '../../model/events'
import type { Log } from '../../model/log'
import { emitApiHistory } from './api-events'
import { type Exchange, modeIn, readApiHistory, windowIn, workspaceIn } from './api-history'
import { messageOf } from './messages'
import { parseChecklist } from './tool-use'
import { joinCalls } from './ui-calls'
import { clineCompactions, rooCompactions } from './ui-compactions'
import { ConversationReader } from './ui-events'
import { isRequest, type UiRecord, uiRecordOf } from './ui-records'

const UI_FILE = 'ui_messages.json'
export const HISTORY_ITEM = 'history_item.json'
export const CONTEXT_FILE = 'context_history.json'
const OLD_UI_FILE = 'claude_messages.json'
const API_FILE = 'api_conversation_history.json'
const METADATA = 'task_metadata.json'
const focusFile = (id: string): string => `focus_chain_taskid_${id}.md`

interface List<Element> {
  file: string
  elements: (Element | null)[]
  usable: boolean
  problem?: Problem
}

/** Trouble is returned, not thrown, since the other file may do. */
function readList<Element>(file: string, elementOf: (value: unknown) => Element | null): List<Element> {
  try {
    const { value = [], deferred } = readDocument(file) ?? {}
    if (!Array.isArray(value)) throw new ProblemError('damaged', file, 'it is not a list of messages')
    const elements = value.map(elementOf)
    const usable = elements.some((element) => element !== null)
    if (!usable && elements.length > 0)
      throw new ProblemError('damaged', file, 'none of its messages has a known shape')
    return { file, elements, usable, problem: deferred }
  } catch (error) {
    return { file, elements: [], usable: false, problem: toProblem(error, file) }
  }
}

/** When Cline began to send a stand-in instead of the person's request. */
function taskReplacedAt(folder: string, sink: EventSink): number {
  // Each entry is [message, [type, [block, [time, kind, [text]][]][]]].
  const entries = listOf(readOptionalJson(join(folder, CONTEXT_FILE), sink)).map(listOf)
  const [, blocks] = listOf(entries.find(([message]) => message === 0)?.[1])
  const updates = listOf(blocks).flatMap((block) => listOf(listOf(block)[1]).map(listOf))
  const [time] = updates.find(([, , texts]) => stringOf(listOf(texts)[0]).startsWith('[Continue assisting')) ?? []
  return numberOf(time) ?? Number.POSITIVE_INFINITY
}

/** Cline's index changes with every task, so it is consulted last, and is no part of a task's stamp. */
function indexedWorkspace(folder: string): string {
  const index = objectsOf(readOptionalJson(join(dirname(dirname(folder)), 'state', 'taskHistory.json')))
  return stringOf(index.find(({ id }) => id === basename(folder))?.cwdOnTaskInitialization)
}

function infoOf(
  folder: string,
  environments: string[],
  sink: EventSink,
): SessionInfo & { hints: { source: string; delegated: boolean } } {
  const item = fieldsOf(readOptionalJson(join(folder, HISTORY_ITEM), sink))
  const metadata = fieldsOf(readOptionalJson(join(folder, METADATA), sink))
  const model = objectsOf(metadata.model_usage).at(-1)
  const host = objectsOf(metadata.environment_history).at(-1)
  const parent = stringOf(item.parentTaskId)
  return {
    // A subtask whose parent was deleted stands alone, or it would be seen nowhere.
    parentId:
      parent !== basename(folder) && fileState(join(dirname(folder), basename(parent), UI_FILE)) ? parent : undefined,
    workspace:
      stringOf(item.workspace) || environments.map(workspaceIn).find(Boolean) || indexedWorkspace(folder) || undefined,
    model: stringOf(model?.model_id) || tagText(environments.at(-1) ?? '', 'model'),
    provider: stringOf(model?.model_provider_id) || undefined,
    version: stringOf(host?.cline_version) || undefined,
    hints: {
      source: stringOf(host?.host_name).includes('CLI') ? 'older-cli' : 'editor',
      delegated: item.status === 'delegated',
    },
  }
}

function modeOf(request: UiRecord | undefined, history: (Exchange | null)[]): string | undefined {
  const sent = (): string =>
    history.find((each) => each?.environment && (each.ts ?? 0) >= (request?.ts ?? 0))?.environment ?? ''
  const named = optionalString(fieldsOf(request?.modelInfo).mode)
  return request && (named ?? modeIn(stringOf(request.data.request)) ?? modeIn(sent()))
}

/** The list on screen can lag behind this file, which the person may also edit. */
function emitFocusChain(folder: string, sink: EventSink): void {
  const file = join(folder, focusFile(basename(folder)))
  sink.enter(file, 1)
  try {
    const todos = parseChecklist(readText(file) ?? '')
    if (todos.length > 0) sink.emit({ kind: 'todos', todos })
  } catch {
    sink.skip('unreadable todo list')
  }
}

function decodeTask(folder: string, uiFile: string, sink: EventSink): Problem | undefined {
  const ui = readList(uiFile, uiRecordOf)
  const api = readList(join(folder, API_FILE), messageOf)
  const [main, other] = ui.usable || !api.usable ? [ui, api] : [api, ui]
  const problem = main.problem ?? other.problem
  if (!main.usable && problem && problem.code !== 'half-written') throwProblem(problem)

  const records = ui.elements
  const history = readApiHistory(api.elements)
  const firstRequest = stringOf(records.find(isRequest)?.data.request)
  const environments = [firstRequest, ...history.flatMap((exchange) => exchange?.environment || [])]
  const info = infoOf(folder, environments, sink)
  sink.enter(other.file, 1)
  const isLocked = other.problem?.code === 'no-permission'
  if (other.problem && !isLocked) sink.skip(other.problem.message.replace(folder + sep, ''))
  sink.enter(main.file, 1)
  sink.emit({ kind: 'session', info })

  const about = { file: main.file, cutOff: main.problem !== undefined, isSubtask: info.parentId !== undefined }
  if (main === api) emitApiHistory(history, about, sink)
  else {
    const conversation = {
      ...about,
      records,
      calls: joinCalls(records, history),
      compactions: new Map([
        ...clineCompactions(records, taskReplacedAt(folder, sink)),
        ...rooCompactions(records, history),
      ]),
      window: windowIn(environments.at(-1) ?? ''),
      delegated: info.hints.delegated,
      modeOf: (request: UiRecord | undefined) => modeOf(request, history),
    }
    new ConversationReader(conversation, sink).read()
  }
  emitFocusChain(folder, sink)
  if (isLocked) return other.problem
  return main.problem?.code === 'half-written' ? main.problem : undefined
}

export function taskLog(folder: string, names: string[]): Log | null {
  const main = [UI_FILE, OLD_UI_FILE, API_FILE].find((name) => names.includes(name))
  const sessionId = basename(folder)
  const known = [UI_FILE, OLD_UI_FILE, API_FILE, METADATA, HISTORY_ITEM, CONTEXT_FILE, focusFile(sessionId)]
  const state = main && filesState(known.filter((name) => names.includes(name)).map((name) => join(folder, name)))
  if (!state) return null
  const uiFile = join(folder, main === API_FILE ? UI_FILE : main)
  return {
    key: folder,
    file: join(folder, main),
    sessionId,
    ...state,
    ...wholeReader((sink) => decodeTask(folder, uiFile, sink)),
  }
}
