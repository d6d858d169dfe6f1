// What single messages say.
import { type EventSink, isObject, timeOf } from '../../../log-io/decoder'
import {
  type Fields,
  fieldsOf,
  listOf,
  numberOf,
  objectsOf,
  optionalString,
  stringOf,
  tagText,
} from '../../../log-io/fields'
import type { EventBody, NoticeOrigin } from '../../../model/events'
import { unquoted } from '../records'

/** The field that each type of message cannot do without. */
const NEEDED = new Map(Object.entries({ user: 'text', synthetic: 'text', compaction: 'status', idle: 'outcome' }))

export function isSound(type: string, message: Fields): boolean {
  const needed = NEEDED.get(type)
  return type === 'assistant' ? Array.isArray(message.content) : !needed || typeof message[needed] === 'string'
}

export function latestTime(message: Fields): number | null {
  const times = [message, ...objectsOf(message.content)].flatMap(({ time }) => Object.values(fieldsOf(time)))
  return timeOf(times.reduce<number>((latest, time) => Math.max(latest, numberOf(time) ?? 0), 0))
}

export const folderOf = (place: unknown): string | undefined =>
  optionalString(fieldsOf(fieldsOf(place).location).directory)

/** `/goal` wraps the objective in instructions. The prompts that keep the goal going have no description. */
export function noticeOf(message: Fields, type: string): { text: string; origin: NoticeOrigin } {
  const text = stringOf(message.text)
  const { source, notice } = fieldsOf(message.metadata)
  const setsGoal = source === 'goal' && (type === 'user' || message.description)
  const goal = setsGoal ? tagText(text, 'untrusted_objective')?.trim() : undefined
  if (goal)
    return { text: goal.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&'), origin: 'goal' }
  if (source === 'subagent') return { text, origin: source }
  return { text, origin: notice === 'restart' ? 'resume' : source || type === 'user' ? 'other' : 'context' }
}

/** A parent's prompt to its subagent, a goal and a scheduled prompt are stored as the person's messages are. */
export function promptOf(message: Fields, via: 'typed' | 'queued', isSubagent: boolean): EventBody {
  const { source, schedule } = fieldsOf(message.metadata)
  const text = unquoted(stringOf(message.text))
  if (isSubagent) return { kind: 'notice', text, origin: 'subagent' }
  if (source === 'goal' || schedule) return { kind: 'notice', ...noticeOf(message, 'user') }
  const attachments = objectsOf(message.files).map(({ name, mime }) => stringOf(name ?? mime) || 'file')
  return { kind: 'prompt', text, via, ...(attachments.length > 0 && { attachments }) }
}

/** The texts and calls of a reply. */
export function partsOf({ content }: Fields, sink: EventSink): Fields[] {
  const parts: Fields[] = []
  for (const part of listOf(content).map(fieldsOf)) {
    const { type, text, state } = part
    if (type === 'tool' ? isObject(state) : type === 'text' && typeof text === 'string') parts.push(part)
    else if (type === 'tool' || type === 'text' || typeof type !== 'string') sink.skip('damaged part of a message')
    else if (type !== 'reasoning') sink.unknown(['assistant', type], part, { aside: true })
  }
  return parts
}
