import type { Formatter } from './formatter'
import type { Line } from './line'
import { canStartListItem, fenceFor, inQuotes } from './quote'

/** The person's own constraint is quoted like one from the log, so that the next task inherits it too. */
function bodyOf({ text, edited, heading }: Line): string {
  const isBareWords = edited && (heading === 'goal' || heading === 'constraints') && !text.includes('“')
  return isBareWords || (edited && !canStartListItem(text)) ? inQuotes(text) : text
}

/** The start of a session's own id, which the commands take. */
export const sessionName = (taskId: string): string =>
  taskId
    .slice(taskId.indexOf(':') + 1)
    .replace(/^[a-z]+[-_]/, '')
    .replace(/[^\w-].*/s, '')
    .slice(0, 13)

function cite({ source, edited }: Line, logFile: string, formatter: Formatter): string[] {
  const words = formatter.say.source
  const author = edited ? [source ? words.edited : words.added] : []
  if (source === null) return author
  if (source === 'git') return [...author, source]
  if (source.session) {
    const { id, row } = source.session
    return [
      ...author,
      words.inSession(row === undefined ? words.record(source.record) : words.message(row), sessionName(id)),
    ]
  }
  if (source.row !== undefined) return [...author, words.message(source.row)]
  if (source.file === logFile) return [...author, words.record(source.record)]
  return [...author, words.recordOf(source.record, formatter.code(source.file.split(/[\\/]/).at(-1) ?? ''))]
}

/** Only the person's words may stand in curly quotes under Goal, since a new task inherits those. */
const isFenced = ({ text, quote, heading }: Line): boolean =>
  text.includes('\n') || (heading === 'goal' && quote?.by !== 'user')

/** Indented, so that no line of it starts like a heading of the note's. */
function fenced(text: string, author: string): string {
  const fence = fenceFor(text, 3)
  return `${fence}${author}\n${text}\n${fence}`.replace(/^(?=.)/gm, '  ')
}

/** A list item. Sources are cited only with a `logFile`: an agent cannot look up the numbers of its own messages. */
export function renderLine(line: Line, formatter: Formatter, logFile?: string): string {
  const { say } = formatter
  const { quote, text, verdict } = line
  const remarks = [
    ...line.tags.flatMap((tag) => say.tags[tag] ?? []),
    ...(quote?.shortened ? [say.note.shortened] : []),
    ...(logFile === undefined ? [] : cite(line, logFile, formatter)),
  ]
  const withRemarks = (body: string): string => (remarks.length > 0 ? say.aside(body, remarks) : body)
  if (!quote)
    return `- ${withRemarks(verdict ? say.labelled(bodyOf(line), say.changes.verdicts[verdict]) : bodyOf(line))}`
  if (!isFenced(line))
    return `- ${withRemarks(quote.label ? say.labelled(quote.label, inQuotes(text)) : inQuotes(text))}`
  return `- ${say.labelled(withRemarks(quote.label || say.note.quoted[quote.by]), '').trimEnd()}\n${fenced(text, quote.by)}`
}

/** Renders each line once, however often a text is tried against its budget. */
export function lineRenderer(formatter: Formatter, logFile?: string): (line: Line) => string {
  const known = new WeakMap<Line, string>()
  return (line) => {
    const text = known.get(line) ?? renderLine(line, formatter, logFile)
    known.set(line, text)
    return text
  }
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n')
}
