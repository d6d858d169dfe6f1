import type { Note } from '../../shared/note'
import { LEFT_OUT_REASONS, type Patch } from '../../shared/patch'
import type { Language } from '../../shared/settings'
import type { TaskReport } from '../../shared/task'
import { noteWords } from '../../shared/words/note'
import { CLOSING_MARKER } from '../analysis/own-text'
import { distinctSecrets } from '../secrets'
import { createFormatter } from './formatter'
import { fenceFor } from './quote'

const LONGEST_SLUG = 48
const MOST_NAMED = 20

function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  return [...words.join('-')].slice(0, LONGEST_SLUG).join('').replace(/-$/, '')
}

function remarksOn({ text, masked, leftOut }: Patch, language: Language): string[] {
  const [formatter, say] = [createFormatter(language), noteWords(language).patch]
  const omissions = LEFT_OUT_REASONS.flatMap((reason) => {
    const paths = leftOut.filter((file) => file.reason === reason).map(({ path }) => path)
    return paths.length > 0 ? say.leftOut(say.reasons[reason], formatter.codes(paths, MOST_NAMED)) : []
  })
  return [...(text ? [] : [say.empty]), ...(masked.length > 0 ? [say.masked] : []), ...omissions]
}

/** The patch goes before the closing marker, so that a pasted export is not taken for the person's words. */
function withPatch({ markdown, language }: Note, patch: Patch): string {
  const fence = fenceFor(patch.text, 3)
  const remarks = remarksOn(patch, language).map((remark) => `- ${remark}\n`)
  const block = patch.text && `${fence}diff\n${patch.text}${fence}\n`
  const note = markdown.replace(`${CLOSING_MARKER}\n`, '')
  return `${note}\n## ${noteWords(language).patch.heading}\n${remarks.join('')}${block}${CLOSING_MARKER}\n`
}

export function exportNote(
  note: Note,
  report: TaskReport,
  options: { format: 'markdown' | 'json'; patch: Patch | null },
): { fileName: string; content: string } {
  const formatter = createFormatter(note.language)
  const title = formatter.plain(report.title)
  const name = ['handoff', slugOf(title)].filter(Boolean).join('-')
  const { patch } = options
  if (options.format === 'markdown') {
    return { fileName: `${name}.md`, content: patch ? withPatch(note, patch) : note.markdown }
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
    patch: patch?.text || null,
    patchLeftOut: patch?.leftOut ?? [],
  }
  return { fileName: `${name}.json`, content: `${JSON.stringify(exported, null, 2)}\n` }
}
