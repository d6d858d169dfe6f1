// Nothing flags the text that the CLI adds under the user's role, so it is known by how it starts.

import { type Fields, fieldsOf, objectsOf, stringOf, tagText } from '../../log-io/fields'
import type { NoticeOrigin } from '../../model/events'

const INJECTED: [start: RegExp, origin: NoticeOrigin][] = [
  [/^<session_context>|^This is the Gemini CLI\. We are setting up/, 'context'],
  [/^Here is (the|a summary of changes in the) user's editor context/, 'context'],
  [/^<hook_context>/, 'hook'],
  [/^System: (Potential loop detected|Please continue)|^\[System: You /, 'reminder'],
  [/^I ran the following shell command:/, 'command'],
  [/^\/[\w:-]+$|^\/(chat|compress|directory|extensions|mcp|memory|model|restore|resume|stats) /, 'command'],
]
const ATTACHED_FILES = /^\s*--- Content from referenced files ---/

export interface Words {
  typed: string
  /** Typed while the turn was running. */
  steering: boolean
  attachments: string[]
  notices: { text: string; origin: NoticeOrigin }[]
}

export const partsOf = (content: unknown): Fields[] =>
  (Array.isArray(content) ? content : [content]).map((part) =>
    typeof part === 'string' ? { text: part } : fieldsOf(part),
  )

const textsOf = (content: unknown): string[] =>
  partsOf(content).flatMap((part) => (!part.thought && stringOf(part.text)) || [])

export const textOf = (content: unknown): string => textsOf(content).join('')

export const responsesOf = (content: unknown): Fields[] =>
  objectsOf(objectsOf(content).map((part) => part.functionResponse))

export function responseText({ response }: Fields): string {
  const { output, error } = fieldsOf(response)
  return stringOf(output) || stringOf(error)
}

export function wordsOf({ content, displayContent }: Fields): Words {
  const texts = textsOf(content)
  const steer = texts.find((text) => text.slice(0, 1000).includes('User steering update:'))
  const hint = steer && tagText(steer, 'user_input')?.trim()
  if (hint) return { typed: hint, steering: true, attachments: [], notices: [] }
  const attachedAt = texts.findIndex((text) => ATTACHED_FILES.test(text))
  const attached = attachedAt < 0 ? [] : texts.splice(attachedAt)
  const withResults = responsesOf(content).length > 0
  const notices: Words['notices'] = []
  const own: string[] = []
  for (const text of texts) {
    const origin = INJECTED.find(([start]) => start.test(text.trim()))?.[1] ?? (withResults ? 'other' : undefined)
    if (origin) notices.push({ text, origin })
    else own.push(text)
  }
  if (attached.length > 0) notices.push({ text: attached.join(''), origin: 'context' })
  const files = withResults ? [] : objectsOf(partsOf(content).map((part) => part.inlineData ?? part.fileData))
  const attachments = files.map(({ mimeType }) => stringOf(mimeType) || 'file')
  return { typed: (textOf(displayContent) || own.join('\n')).trim(), steering: false, attachments, notices }
}
