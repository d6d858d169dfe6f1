import type { LineEdit, Note } from '../../../shared/note'
import type { Language } from '../../../shared/settings'
import type { Source } from '../../../shared/source'
import type { TaskReport } from '../../../shared/task'
import { type Basis, basisOf, compareWithBasis } from '../../analysis/fingerprint'
import { liveTaskOf } from '../../analysis/live-task'
import { NO_MEMORY } from '../../analysis/memory'
import { buildNote, exportNote, type NoteInput, reminderPrompt } from '../../handoff'
import { distinctSecrets, MASK, maskFields } from '../../secrets'
import { patchOf } from '../../workspace'
import type { Analysis } from '../reading/whole-log'
import type { TaskList } from '../task-list'
import { earlierInputOf, hasRunTests, readEarlierSessions, withEarlierEdits } from './earlier-sessions'
import { fullerNote, keepNote } from './keep-note'
import { type AnalysedTask, analyseTask, keptReport, reportOf, reportWithGit, withoutGit } from './report'

export interface NoteOptions {
  language: Language
  budget?: number
  /** Checks against this folder, this once. */
  workspace?: string
}

const settledBasis = ({ fingerprint }: Analysis): Basis => basisOf(fingerprint, fingerprint.settled)

/** The secrets that were masked as the note was written, and in the records that its masked lines cite. */
function maskedIn({ sections, masked }: Note, { main, subagents }: AnalysedTask): Note['masked'] {
  const cited = sections
    .flatMap(({ lines }) => lines)
    .flatMap(({ text, omitted, source }) =>
      !omitted && source && source !== 'git' && text.includes(MASK) ? source : [],
    )
  const isCited = ({ file, record, row }: Source): boolean =>
    cited.some((source) => source.file === file && (source.record === record || (row && source.row === row)))
  const logged = [main, ...subagents].flatMap(({ identity }) => identity.masked).filter(({ source }) => isCited(source))
  return distinctSecrets([...logged.map(({ secret }) => secret), ...masked])
}

/** A task whose log is gone has no analysis. */
export function noteInputOf(report: TaskReport, analysed?: AnalysedTask): NoteInput {
  const { conversation, context } = analysed?.main.memory ?? NO_MEMORY
  return { ...report, liveTask: liveTaskOf(conversation), modelContext: context }
}

function noteOf(taskList: TaskList, analysed: AnalysedTask, report: NoteInput, options: NoteOptions): Note {
  const kept = fullerNote(taskList, analysed)
  if (kept) return { ...maskFields(kept), outdated: true }
  const { id } = report
  const edits = taskList.user.get('edits', id)
  // The archive's copy lacks the tools' output, which is part of a fingerprint.
  const history = edits && !report.archived && compareWithBasis(analysed.main.fingerprint, edits.basis)
  if (edits && history === 'other-scheme') {
    taskList.user.attempt(() => taskList.user.set('edits', id, { ...edits, basis: settledBasis(analysed.main) }))
  }
  const { language, budget } = options
  const built = buildNote(report, {
    language,
    budget,
    edits: edits?.lines,
    outdated: history === 'changed',
    now: Date.now(),
  })
  const note = { ...built, masked: maskedIn(built, analysed) }
  if (budget === undefined && options.workspace === undefined) keepNote(taskList, analysed, note)
  return note
}

/** The note, checked against git now; or the copy that was kept, if the log is gone. */
export async function noteFor(
  taskList: TaskList,
  id: string,
  options: NoteOptions,
): Promise<{ note: Note; report: NoteInput; analysed?: AnalysedTask }> {
  const keptRow = taskList.keptRow(id)
  const kept = keptRow && taskList.user.get('kept-note', id)
  if (keptRow && kept)
    return { note: { ...maskFields(kept), outdated: true }, report: noteInputOf(keptReport(keptRow)) }
  const own = await analyseTask(taskList, id, { workspace: options.workspace })
  const earlier = await readEarlierSessions(taskList, id)
  const analysed = withEarlierEdits(own, earlier)
  const report = noteInputOf(await reportWithGit(analysed), analysed)
  if (earlier.length > 0)
    Object.assign(report, { hasRunTests: hasRunTests(own), carriedOver: earlier.map(earlierInputOf) })
  return { note: noteOf(taskList, analysed, report, options), report, analysed }
}

export async function exportFor(
  taskList: TaskList,
  id: string,
  options: NoteOptions & { format: 'markdown' | 'json'; patch: boolean },
): Promise<{ fileName: string; content: string; note: Note }> {
  const { note, report, analysed } = await noteFor(taskList, id, options)
  const patch = options.patch ? await patchOf((analysed ?? (await analyseTask(taskList, id))).workspace) : null
  return { ...exportNote(note, report, { format: options.format, patch }), note }
}

export async function editNote(taskList: TaskList, id: string, edit: LineEdit): Promise<void> {
  const basis = settledBasis(await taskList.analyse(taskList.logsOf(id)))
  const changesSomething = edit.pinned || edit.dropped || (edit.text !== null && edit.text !== edit.original)
  taskList.user.transaction(() => {
    const before = taskList.user.get('edits', id)
    const lines = [...(before?.lines ?? [])]
    const index = lines.findIndex(({ lineId }) => lineId === edit.lineId)
    const pinnedAt = edit.pinned ? (lines[index]?.pinnedAt ?? Date.now()) : undefined
    lines.splice(index < 0 ? lines.length : index, 1, ...(changesSomething ? [{ ...edit, pinnedAt }] : []))
    taskList.user.set('edits', id, lines.length > 0 ? { lines, basis: before?.basis ?? basis } : null)
  })
}

export async function resetNote(taskList: TaskList, id: string, keep: boolean): Promise<void> {
  const basis = settledBasis(await taskList.analyse(taskList.logsOf(id)))
  taskList.user.transaction(() => {
    const edits = taskList.user.get('edits', id)
    taskList.user.set('edits', id, keep && edits ? { ...edits, basis } : null)
  })
}

/** What a compaction took from the model, and the pinned lines. Empty when there is nothing to hand back. */
export async function reminderFor(taskList: TaskList, id: string, language: Language): Promise<string> {
  const analysed = await analyseTask(taskList, id)
  return reminderPrompt(noteInputOf(reportOf(analysed, withoutGit(null)), analysed), {
    language,
    edits: analysed.edits,
  })
}
