// Tells the person's words from everything else that arrives in the user's role.

import { type Fields, fieldsOf, objectsOf, stringOf, stringsOf, tagText } from '../../log-io/fields'
import type { NoticeOrigin } from '../../model/events'
import { splitInjected } from '../../model/injected'

export interface Notice {
  text: string
  origin: NoticeOrigin
  /** Sent with no words of the person's, so that it is what the model answers. */
  alone?: boolean
}

export interface Words {
  typed: string
  attachments: string[]
  notices: Notice[]
}

const WRAPPERS = new Map<string, NoticeOrigin>([
  ['system-reminder', 'reminder'],
  ['local-command-caveat', 'reminder'],
  ['local-command-stdout', 'command'],
  ['local-command-stderr', 'command'],
  ['bash-input', 'command'],
  ['bash-stdout', 'command'],
  ['bash-stderr', 'command'],
  ['user-memory-input', 'command'],
  ['task-notification', 'subagent'],
  ['agent-notification', 'subagent'],
  ['bash-notification', 'subagent'],
  ['teammate-message', 'subagent'],
  ['user-prompt-submit-hook', 'hook'],
  ['session-start-hook', 'hook'],
  ['ide_opened_file', 'context'],
  ['ide_selection', 'context'],
  ['ide_diagnostics', 'context'],
])

/** A slash command as it was typed, from the tags in which it is logged. */
export function slashCommand(text: string): string | undefined {
  const name = text.startsWith('<command-') ? tagText(text, 'command-name') : undefined
  return name === undefined ? undefined : `${name} ${tagText(text, 'command-args') ?? ''}`.trim()
}

/** Takes the agent's wrappers, and those of a program that runs it, off the front of a text. */
function unwrap(whole: string, notices: Notice[]): string {
  let text = whole.trim()
  for (;;) {
    const [opening = '', tag = ''] = /^<([\w-]{1,40})(?: [^>]{0,300})?>/.exec(text) ?? []
    const origin = WRAPPERS.get(tag)
    const end = origin ? text.indexOf(`</${tag}>`) : -1
    if (!origin || end < 0) {
      const injected = splitInjected(text)
      if (!injected) return text
      notices.push({ text: injected.inner, origin: injected.origin, alone: !injected.rest })
      text = injected.rest
      continue
    }
    const inner = text.slice(opening.length, end).trim()
    // A report may quote its own closing tag, and is followed by the agent's advice on how to read it.
    if (origin === 'subagent') {
      notices.push({ text, origin })
      return ''
    }
    if (inner) notices.push({ text: inner, origin })
    text = text.slice(end + tag.length + 3).trimStart()
  }
}

export function wordsOf(content: unknown): Words {
  const blocks: Fields[] = typeof content === 'string' ? [{ type: 'text', text: content }] : objectsOf(content)
  const notices: Notice[] = []
  const texts = blocks.map((block) => (block.type === 'text' ? unwrap(stringOf(block.text), notices) : ''))
  const attachments = blocks.flatMap(({ type }) => (type === 'image' || type === 'document' ? type : []))
  return { typed: texts.filter(Boolean).join('\n'), attachments, notices }
}

/** The fields of a text that is one JSON object. Any other text has none. */
export function jsonFields(text: string): Fields {
  try {
    return fieldsOf(text.startsWith('{') && JSON.parse(text))
  } catch {
    return {}
  }
}

export const printed = ({ stdout, stderr }: Fields): string => stringsOf([stdout, stderr]).filter(Boolean).join('\n')
