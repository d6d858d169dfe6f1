import type { LineEdit, Note } from '../../shared/note'
import { ProblemError } from '../../shared/problem'
import type { Language } from '../../shared/settings'
import type { Source } from '../../shared/source'
import type { TaskReport } from '../../shared/task'
import { type Basis, basisOf, compareWithBasis } from '../analysis/fingerprint'
import { liveTaskOf } from '../analysis/live-task'
import { NO_MEMORY } from '../analysis/memory'
import { findOwnText } from '../analysis/own-text'
import { below } from '../analysis/paths'
import { buildNote, exportNote, type NoteInput, reminderPrompt } from '../handoff'
import { distinctSecrets, MASK, maskFields } from '../secrets'
import { patchOf } from '../workspace'
import { keepNote, noteBehindStub } from './kept-notes'
import type { Analysis } from './reading/analysis'
import { inspect, keptReport, reportOf, type Study, studyTask, withoutGit } from './report'
import type { Tracker } from './tracker'

export interface NoteOptions {
  language: Language
  budget?: number
  /** Checks against this folder, this once. */
  workspace?: string
}

const settledBasis = ({ fingerprint }: Analysis): Basis => basisOf(fingerprint, fingerprint.settled)

/** The secrets that were masked as the note was written, and in the records that its masked lines cite. */
function maskedIn({ sections, masked }: Note, { main, sides }: Study): Note['masked'] {
  const cited = sections
    .flatMap(({ lines }) => lines)
    .flatMap(({ text, omitted, source }) =>
      !omitted && source && source !== 'git' && text.includes(MASK) ? source : [],
    )
  const isCited = ({ file, record, row }: Source): boolean =>
    cited.some((source) => source.file === file && (source.record === record || (row && source.row === row)))
  const logged = [main, ...sides].flatMap(({ identity }) => identity.masked).filter(({ source }) => isCited(source))
  return distinctSecrets([...logged.map(({ secret }) => secret), ...masked])
}

/** A task whose log is gone has no study. */
export function noteInputOf(report: TaskReport, study?: Study): NoteInput {
  const { conversation, context } = study?.main.memory ?? NO_MEMORY
  return { ...report, liveTask: liveTaskOf(conversation), modelContext: context }
}

function noteOf(tracker: Tracker, study: Study, report: NoteInput, options: NoteOptions): Note {
  const kept = noteBehindStub(tracker, study)
  if (kept) return { ...maskFields(kept), outdated: true }
  const { id } = report
  const edits = tracker.user.get('edits', id)
  const history = edits && compareWithBasis(study.main.fingerprint, edits.basis)
  if (edits && history === 'other-scheme') {
    tracker.user.attempt(() => tracker.user.set('edits', id, { ...edits, basis: settledBasis(study.main) }))
  }
  const { language, budget } = options
  const built = buildNote(report, {
    language,
    budget,
    edits: edits?.lines,
    outdated: history === 'changed',
    now: Date.now(),
  })
  const note = { ...built, masked: maskedIn(built, study) }
  if (budget === undefined && options.workspace === undefined) keepNote(tracker, study, note)
  return note
}

/** The note, checked against git now; or the copy that was kept, if the log is gone. */
export async function noteFor(
  tracker: Tracker,
  id: string,
  options: NoteOptions,
): Promise<{ note: Note; report: NoteInput; study?: Study }> {
  const keptRow = tracker.keptRows().get(id)
  const kept = keptRow && tracker.user.get('kept-note', id)
  if (keptRow && kept)
    return { note: { ...maskFields(kept), outdated: true }, report: noteInputOf(keptReport(keptRow)) }
  const study = await studyTask(tracker, id, options.workspace)
  const report = noteInputOf(await inspect(study), study)
  return { note: noteOf(tracker, study, report, options), report, study }
}

export async function exportFor(
  tracker: Tracker,
  id: string,
  options: NoteOptions & { format: 'markdown' | 'json'; patch: boolean },
): Promise<{ fileName: string; content: string; note: Note }> {
  const { note, report, study } = await noteFor(tracker, id, options)
  const patch = options.patch ? await patchOf((study ?? (await studyTask(tracker, id))).workspace) : null
  return { ...exportNote(note, report, { format: options.format, patch }), note }
}

/** The task that a note is about: the one it names, or else the latest in the folder or the nearest above it. */
export function taskOfNote(tracker: Tracker, text: string, folder: string): string {
  const named = findOwnText(text)?.own.taskId
  if (named && tracker.catalog.arranged.tasks.has(named)) return named
  const rows = tracker
    .rows()
    .filter(({ workspace, problem }) => !problem && workspace && below(workspace, folder) !== null)
  const [nearest] = rows.sort((a, b) => (b.workspace?.length ?? 0) - (a.workspace?.length ?? 0))
  if (nearest) return nearest.id
  throw new ProblemError('no-such-task', folder, 'no task was worked on in this folder; name the task')
}

export async function editNote(tracker: Tracker, id: string, edit: LineEdit): Promise<void> {
  const basis = settledBasis(await tracker.analyse(tracker.logsOf(id)))
  const changesSomething = edit.pinned || edit.dropped || (edit.text !== null && edit.text !== edit.original)
  tracker.user.transaction(() => {
    const before = tracker.user.get('edits', id)
    const lines = [...(before?.lines ?? [])]
    const index = lines.findIndex(({ lineId }) => lineId === edit.lineId)
    const pinnedAt = edit.pinned ? (lines[index]?.pinnedAt ?? Date.now()) : undefined
    lines.splice(index < 0 ? lines.length : index, 1, ...(changesSomething ? [{ ...edit, pinnedAt }] : []))
    tracker.user.set('edits', id, lines.length > 0 ? { lines, basis: before?.basis ?? basis } : null)
  })
}

export async function resetNote(tracker: Tracker, id: string, keep: boolean): Promise<void> {
  const basis = settledBasis(await tracker.analyse(tracker.logsOf(id)))
  tracker.user.transaction(() => {
    const edits = tracker.user.get('edits', id)
    tracker.user.set('edits', id, keep && edits ? { ...edits, basis } : null)
  })
}

/** What a compaction took from the model, and the pinned lines. Empty when there is nothing to hand back. */
export async function reminderFor(tracker: Tracker, id: string, language: Language): Promise<string> {
  const study = await studyTask(tracker, id)
  return reminderPrompt(noteInputOf(reportOf(study, withoutGit(null)), study), { language, edits: study.edits })
}
