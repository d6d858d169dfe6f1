import type { Alert } from '../../../shared/api'
import type { Task } from '../../../shared/task'
import type { DesktopWords } from '../../../shared/words/desktop'

/** Keeps a Chinese title within the 256 bytes that macOS shows of a notification. */
const MAX_TITLE_LENGTH = 60

/** One short line, whatever the log held. */
export function shortTitle({ title }: Task, words: DesktopWords): string {
  const letters = [...title.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ').trim()]
  if (letters.length === 0) return words.untitled
  return letters.length > MAX_TITLE_LENGTH ? `${letters.slice(0, MAX_TITLE_LENGTH - 1).join('')}…` : letters.join('')
}

export const statusOf = ({ unfinished, status }: Task, words: DesktopWords): string =>
  words.status[unfinished ?? status]

/** Text from a log goes in the title alone, because Linux reads markup in a notification's body. */
export function describeAlert(alert: Alert, words: DesktopWords): { title: string; body: string } {
  if (alert.type === 'summary') return { title: 'Carryover', body: words.whileAway(alert.count) }
  const what = alert.type === 'stalled' ? statusOf(alert.task, words) : words.alert[alert.type]
  return { title: shortTitle(alert.task, words), body: `${what} · ${alert.task.agentName}` }
}
