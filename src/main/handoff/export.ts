import type { Note } from '../../shared/note'
import type { TaskReport } from '../../shared/task'
import { CLOSING_MARKER, MARK } from '../analysis/own-text'
import { distinctSecrets, maskSecrets } from '../secrets'
import { createPen } from './pen'
import { fenceFor } from './quote'

const LONGEST_SLUG = 48

function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  return [...words.join('-')].slice(0, LONGEST_SLUG).join('').replace(/-$/, '')
}

/** The patch goes before the closing marker, so that a pasted export is not taken for the person's words. */
function withPatch({ markdown, language }: Note, patch: string): string {
  const fence = fenceFor(patch, 3)
  const body = patch.replaceAll(`${MARK}end`, `${MARK} end`).replace(/\n$/, '')
  const note = markdown.replace(`${CLOSING_MARKER}\n`, '')
  return `${note}\n## ${createPen(language).say.note.patch}\n${fence}diff\n${body}\n${fence}\n${CLOSING_MARKER}\n`
}

export function exportNote(
  note: Note,
  report: TaskReport,
  options: { format: 'markdown' | 'json'; patch: string | null },
): { fileName: string; content: string } {
  const pen = createPen(note.language)
  const title = pen.plain(report.title)
  const name = ['handoff', slugOf(title)].filter(Boolean).join('-')
  const patch = options.patch ? maskSecrets(options.patch.toWellFormed()) : null
  if (options.format === 'markdown') {
    return { fileName: `${name}.md`, content: patch ? withPatch(note, patch.text) : note.markdown }
  }
  const { id, agent, sessionId, workspace, status, logFile } = report
  const exported = {
    ...note,
    task: { id, agent, sessionId, title, workspace, status, logFile },
    sections: note.sections.map((section) => ({
      ...section,
      lines: section.lines.filter(({ omitted }) => omitted !== 'dropped'),
    })),
    masked: distinctSecrets([...note.masked, ...(patch?.masked ?? [])]),
    patch: patch?.text ?? null,
  }
  return { fileName: `${name}.json`, content: `${JSON.stringify(exported, null, 2)}\n` }
}
