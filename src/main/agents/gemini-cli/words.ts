// Nothing flags the text that the CLI adds under the user's role, so it is known by how it starts.

import { type Fields, tagText } from '../../log-io/fields'
import type { NoticeOrigin } from '../../model/events'
import { mediaOf, responsesOf, splitAttached, textOf } from '../common/gemini-parts'

const INJECTED: [start: RegExp, origin: NoticeOrigin][] = [
  [/^<session_context>|^This is the Gemini CLI\. We are setting up/, 'context'],
  [/^Here is (the|a summary of changes in the) user's editor context/, 'context'],
  [/^<hook_context>/, 'hook'],
  [/^System: (Potential loop detected|Please continue)|^\[System: You /, 'reminder'],
  [/^I ran the following shell command:/, 'command'],
  [/^\/[\w:-]+$|^\/(chat|compress|directory|extensions|mcp|memory|model|restore|resume|stats) /, 'command'],
]
/** The model's made-up answer to a summary. */
export const ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!'

export interface Words {
  typed: string
  /** Typed while the turn was running. */
  steering: boolean
  attachments: string[]
  notices: { text: string; origin: NoticeOrigin }[]
}

export function wordsOf({ content, displayContent }: Fields): Words {
  const { texts, attached } = splitAttached(content)
  const steer = texts.find((text) => text.slice(0, 1000).includes('User steering update:'))
  const hint = steer && tagText(steer, 'user_input')?.trim()
  if (hint) return { typed: hint, steering: true, attachments: [], notices: [] }
  const withResults = responsesOf(content).length > 0
  const notices: Words['notices'] = []
  const own: string[] = []
  for (const text of texts) {
    const origin = INJECTED.find(([start]) => start.test(text.trim()))?.[1] ?? (withResults ? 'other' : undefined)
    if (origin) notices.push({ text, origin })
    else own.push(text)
  }
  if (attached) notices.push({ text: attached, origin: 'context' })
  const attachments = withResults ? [] : mediaOf(content)
  return { typed: (textOf(displayContent) || own.join('\n')).trim(), steering: false, attachments, notices }
}
