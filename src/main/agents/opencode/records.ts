// What the records of OpenCode 1 and 2 have in common.
import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, listOf, numberOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import { LIMITS } from '../../log-io/limits'
import type { Action } from '../../model/events'
import { commandAction, otherAction, readAction, replaceAction, writeAction } from '../common/actions'
import { emitForm } from '../common/answers'
import { blocked, ended, type TurnEnd, unknownEnding } from '../common/endings'
import { editsOfPatch } from '../common/patch'

/** A rough size for a message with its parts: adding up the real ones would mean visiting every row. */
export const MESSAGE_BYTES = 4096
export const MESSAGES_PER_BATCH = 100

/** The column that holds a record's JSON, or null where that is over the limit. */
export const DATA = `iif(octet_length(data) <= ${LIMITS.recordBytes}, data, null) as data`

/** Until it is named, a session has a stand-in for a title. */
export const realTitle = (title: string | undefined): string | undefined =>
  /^(New|Child) session - \d{4}-/.test(title ?? '') ? undefined : title

/** `opencode run` stores an argument that has a space within quotes. */
export function unquoted(text: string): string {
  const trimmed = text.trim()
  const inner = trimmed.slice(1, -1)
  const isQuoted = trimmed.startsWith('"') && trimmed.endsWith('"') && inner.includes(' ') && !/(?<!\\)"/.test(inner)
  return isQuoted ? inner.replaceAll('\\"', '"') : text
}

/** The size of a request, with the part that came from the provider's cache. */
export function contextTokens(tokens: unknown): number {
  const { input, cache } = fieldsOf(tokens)
  return (numberOf(input) ?? 0) + (numberOf(fieldsOf(cache).read) ?? 0) + (numberOf(fieldsOf(cache).write) ?? 0)
}

/** How the turn ends if no other request follows one that finished for this reason. Nothing, if the agent was to go on. */
export function endOfFinish(finish: unknown, hasCalls: boolean): TurnEnd | undefined {
  const message = `The provider ended the reply with "${stringOf(finish)}".`
  if (finish === 'length') return ended('max-tokens')
  if (finish === 'content-filter') return blocked(finish, message)
  if (finish === 'error') return { ...ended('error'), error: { code: finish, message, retryHelps: null } }
  // Some providers say `stop` along with calls.
  if (!finish || finish === 'tool-calls' || finish === 'unknown' || hasCalls) return undefined
  return finish === 'stop' ? ended('completed') : unknownEnding(finish)
}

export const isShell = (tool: string): boolean => tool === 'shell' || tool === 'bash'

function knownAction(tool: string, input: Fields, workspace: string | undefined): Action | undefined {
  const path = input.path ?? input.filePath
  if (isShell(tool)) return commandAction(input.command, input.workdir, workspace)
  switch (tool) {
    case 'read':
      return readAction(path, input.offset, input.limit)
    case 'write':
      return writeAction(path, input.content)
    case 'edit':
      if (input.oldString === '') return writeAction(path, input.newString)
      return replaceAction(path, [input.oldString, input.newString])
    case 'multiedit':
      return replaceAction(
        path,
        ...objectsOf(input.edits).map((edit): [unknown, unknown] => [edit.oldString, edit.newString]),
      )
    case 'apply_patch':
    case 'patch':
      return typeof input.patchText === 'string' ? { type: 'edit', edits: editsOfPatch(input.patchText) } : undefined
    default:
      return undefined
  }
}

/** Knows the names of both versions, since a session that was begun in 1.x keeps its calls when it goes on in 2.x. */
export const actionOf = (tool: string, input: Fields, workspace: string | undefined): Action =>
  knownAction(tool, input, workspace) ?? otherAction(input)

/** For the state of a `question` call. */
export function emitAnswers({ input, metadata }: Fields, sink: EventSink): void {
  const questions = objectsOf(fieldsOf(input).questions)
  emitForm(
    listOf(fieldsOf(metadata).answers).map((given, index) => [questions[index], stringsOf([given].flat())]),
    sink,
  )
}
