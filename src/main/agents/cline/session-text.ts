// Which user-role text the person typed.
import { type Fields, stringOf } from '../../log-io/fields'
import type { NoticeOrigin } from '../../model/events'
import { enclosed, type Message, textsOf } from '../task-folder/messages'

interface UserText {
  typed: string
  notices: { text: string; origin: NoticeOrigin }[]
  mode?: string
  /** A prompt, whether the person or Cline wrote it. */
  startsTurn: boolean
}

const LEGACY_WARNING = 'Warning: this is a legacy conversation'
export const CUT_OFF_NOTICE = 'Your previous response was cut off'

/** Cline sends these as it sends typed text, so only their whole wording tells them apart. */
const HIDDEN_PROMPTS = new Map<string, NoticeOrigin>([
  ['[TASK RESUMPTION] Please continue where you left off.', 'resume'],
  ['Previous turn ended unexpectedly. Continue from where you left off.', 'resume'],
  ['The user approved switching to act mode. Continue with the approved plan now.', 'mode'],
])

const INJECTED: [start: string, origin: NoticeOrigin][] = [
  ['<hook_context', 'hook'],
  ['[SYSTEM] ', 'reminder'],
  [CUT_OFF_NOTICE, 'reminder'],
  ['<SYSTEM_NOTICE>', 'context'],
  ['Context summary:', 'context'],
  [LEGACY_WARNING, 'resume'],
]

function injectedOrigin(text: string, { kind, displayRole, userRunSpan }: Fields): NoticeOrigin | null {
  const known = INJECTED.find(([start]) => text.startsWith(start))
  if (known) return known[1]
  if (/_(notice|reminder)$/.test(stringOf(kind))) return 'reminder'
  return userRunSpan === 0 || displayRole === 'system' || displayRole === 'status' ? 'other' : null
}

/** Turns expanded slash commands back into the names that were typed. One with no other words is no message. */
function withoutCommands(text: string, notices: UserText['notices']): string {
  const [before = '', ...commands] = text.split('<user_command slash="')
  return commands.reduce((typed, part) => {
    const end = part.indexOf('</user_command>')
    if (end < 0) return `${typed}<user_command slash="${part}`
    const name = `/${part.slice(0, part.indexOf('"'))}`
    notices.push({ text: name, origin: 'command' })
    const rest = part.slice(end + '</user_command>'.length)
    return (typed + rest).trim() ? `${typed}${name}${/^\w/.test(rest) ? ' ' : ''}${rest}` : ''
  }, before)
}

export function readUserText(raw: string, metadata: Fields): UserText {
  let text = raw.trim()
  const wrapper = /^<user_input(?: mode="(\w+)")?>/.exec(text)
  // Flags are not consulted for wrapped text: Cline marks the person's own words as `system` when it compacts.
  const origin = wrapper || HIDDEN_PROMPTS.has(text) ? null : injectedOrigin(text, metadata)
  if (origin) return { typed: '', notices: [{ text, origin }], startsTurn: false }
  if (wrapper)
    text = text
      .slice(wrapper[0].length)
      .replace(/<\/user_input>$/, '')
      .trim()

  const notices: UserText['notices'] = []
  while (text.startsWith('<mode_notice>') && text.includes('</mode_notice>')) {
    const end = text.indexOf('</mode_notice>') + '</mode_notice>'.length
    notices.push({ text: enclosed(text.slice(0, end), 'mode_notice') ?? '', origin: 'mode' })
    text = text.slice(end).trim()
  }
  text = withoutCommands(text, notices).trim()
  const hidden = HIDDEN_PROMPTS.get(text)
  if (hidden) notices.push({ text, origin: hidden })
  return { typed: hidden ? '' : text, notices, mode: wrapper?.[1], startsTurn: true }
}

/** A task resumed from the older store keeps its id, and begins with a copy of its history in the older wording. */
export function legacyLength(messages: (Message | null)[]): number {
  const startsWith = (message: Message | null | undefined, start: string): boolean =>
    message?.role === 'user' && textsOf(message.content).some((text) => text.startsWith(start))
  if (!startsWith(messages[0], '<task>')) return 0
  const firstNew = messages.findIndex(
    (message) => startsWith(message, LEGACY_WARNING) || startsWith(message, '<user_input'),
  )
  return firstNew < 0 ? messages.length : firstNew
}
