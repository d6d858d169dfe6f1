// A program that wraps an agent puts text of its own into the person's message, in tags that no log marks as foreign.
import type { NoticeOrigin } from './events'

/**
 * Such a tag is named for the system, or for a source and its event, as `deploy-bot-event` is. People write
 * `<task_instructions>` and `<context>` themselves, so those are not among them.
 */
const TAG =
  /system[_-](?:instructions?|prompt|message|context|reminder|notification)|(?:[a-z]{1,20}[_-]){2,4}(?:event|command|notification|reminder)/
const OPENING = new RegExp(`^<(${TAG.source})>`)
/** Child elements, JSON, or a value of a word or two: data that someone pasted. */
const DATA = /^(?:[<{[]|\S*(?:\s+\S+)?$)/

const INSTRUCTIONS = /^system[_-](?:instruction|prompt)/

/** The injected block with which a text opens, and what follows it. */
export function splitInjected(text: string): { inner: string; origin: NoticeOrigin; rest: string } | null {
  const [opening, tag = ''] = OPENING.exec(text) ?? []
  const closing = `</${tag}>`
  const end = opening ? text.indexOf(closing) : -1
  if (!opening || end < 0) return null
  const inner = text.slice(opening.length, end).trim()
  const rest = text.slice(end + closing.length)
  // Words that go on in the same line are about the markup.
  if (DATA.test(inner) || /^[ \t]+[^\s<]/.test(rest)) return null
  return { inner, origin: INSTRUCTIONS.test(tag) ? 'instructions' : 'context', rest: rest.trimStart() }
}
