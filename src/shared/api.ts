import type { ArchiveState, Forgetting, SearchQuery, SearchResult } from './archive'
import type { Drift, Unknowns } from './drift'
import type { LineEdit, Note, NoteCheck } from './note'
import type { Problem } from './problem'
import type { Language, Settings } from './settings'
import type { Source } from './source'
import type { Task, TaskReport, TranscriptRow } from './task'
import type { FileDiff } from './work'

export interface Activity {
  /** False until the first listing is whole. */
  listed: boolean
  /** Progress of the deeper analysis. Null when there is none to do. */
  analysing: { done: number; total: number } | null
  /** Why some folders are polled instead of watched. */
  polling: Problem | null
  /** Why the person's data cannot be saved. */
  storeProblem: Problem | null
  drift: Drift[]
  archive: ArchiveState
  /** The tasks shown are samples. */
  demo: boolean
}

export interface Diagnosis {
  dataFolder: string
  archive: { on: boolean; tasks: number; bytes: number }
  git: string | null
  agents: {
    id: string
    name: string
    folders: { path: string; exists: boolean; logs: number }[]
    versions: string[]
    unknown: Unknowns
  }[]
  /** Files that were skipped, deferred or read in part. */
  problems: Problem[]
}

export interface Tools {
  agents: { id: string; name: string; installed: boolean; hooks: HookState | null }[]
  terminals: { id: string; name: string }[]
}

export type HookState = 'installed' | 'outdated' | 'disabled' | 'not-installed'

export interface HookChange {
  file: string
  /** A unified diff. Empty when there is nothing to change. */
  diff: string
  /** The agent will ask the person to accept the hook before it runs it. */
  needsTrust: boolean
}

export interface ResumeRequest {
  /** Hands the note to a new session of this agent. Without it, the task's own session is resumed. */
  agent?: string
  language: Language
  /** The person has been asked, and says that the agent is no longer running. */
  confirmed?: boolean
}

export interface ResumeResult {
  prompt: string
  /** The terminal that opened. Null when there was nothing to open, or it could not be opened. */
  terminal: string | null
  /** The prompt was not delivered: copy it and say "paste it". */
  paste: boolean
  /** Why nothing opened although there was a command to run. */
  problem: Problem | null
}

/** When the person last used a window, and the tasks that were running then. */
export interface Look {
  at: number
  running: string[]
}

/** All that the window can ask for. Calls reject with a `ProblemError`. */
export interface Api {
  getOverview(): Promise<{ tasks: Task[]; activity: Activity; settings: Settings }>
  /** Notes that the person is looking now, and says when they did before. Null the first time. */
  look(): Promise<Look | null>
  /** Ids of the tasks whose title, prompts, files or errors hold every word of the query. */
  searchTasks(query: string): Promise<string[]>
  /** Searches what was said in every task. */
  search(query: SearchQuery): Promise<SearchResult>
  /** The indexes, as `getRows` counts them, of the rows that hold the text in any letter case. In order. */
  findInTask(taskId: string, text: string, notices: boolean): Promise<number[]>
  /** Removes all that Carryover holds of the tasks, for good, and takes them off the list. The agents' logs stay. */
  forget(what: Forgetting): Promise<void>
  /** Lists only the latest commands. Also makes this the task whose changes are announced by `report` updates. */
  getReport(taskId: string): Promise<TaskReport>
  getRows(taskId: string, page: { from: number; count: number; notices: boolean }): Promise<TranscriptRow[]>
  /** The row at an index as the log has it, with its secrets. */
  revealRow(taskId: string, index: number, notices: boolean): Promise<TranscriptRow | null>
  /** The index of the row for a record, or of the nearest one before it. Null for a subagent's record. */
  findRow(taskId: string, source: Source, notices: boolean): Promise<number | null>
  getDiff(taskId: string, path: string): Promise<FileDiff>
  /** Asks git again on every call. */
  getNote(taskId: string, language: Language): Promise<Note>
  /** An edit that changes nothing removes the line's earlier edit. */
  editNote(taskId: string, edit: LineEdit): Promise<void>
  /** Drops all edits, or with `keep` accepts them for the present history. */
  resetNote(taskId: string, keep: boolean): Promise<void>
  exportNote(
    taskId: string,
    options: { format: 'markdown' | 'json'; patch: boolean; language: Language },
  ): Promise<{ fileName: string; content: string }>
  checkNote(taskId: string, text: string, language: Language): Promise<NoteCheck>
  /** `reminder` restores lost facts; `write-note` asks an agent for a note of its own. */
  getPrompt(taskId: string, type: 'resume' | 'reminder' | 'write-note', language: Language): Promise<string>
  /** Rejects with `still-running`, or with `maybe-running` until confirmed. */
  resume(taskId: string, request: ResumeRequest): Promise<ResumeResult>
  setResumeAtReset(taskId: string, wanted: boolean, language: Language): Promise<void>
  setDismissed(taskIds: string[], dismissed: boolean): Promise<void>
  /** Says that the later task carried the earlier one on, or that it did not, whatever the logs suggest. */
  setLinked(earlierId: string, laterId: string, linked: boolean): Promise<void>
  /** Says where a moved workspace is now. Null goes back to the folder in the log. */
  setWorkspace(taskId: string, folder: string | null): Promise<void>
  updateSettings(change: Partial<Settings>): Promise<Settings>
  getTools(): Promise<Tools>
  previewHooks(agent: string, install: boolean): Promise<HookChange>
  applyHooks(agent: string, install: boolean): Promise<void>
  diagnose(): Promise<Diagnosis>
  /** Shows sample tasks in place of the machine's own, or goes back. Followed by a `reset` update. */
  setDemo(on: boolean): Promise<void>
}

export type Alert =
  | { type: 'stalled' | 'lost' | 'limit-reset'; task: Task }
  /** Tasks that stalled while Carryover was not running, as after a reboot. */
  | { type: 'summary'; count: number }

export type Update =
  | { type: 'tasks'; changed: Task[]; removed: string[] }
  | { type: 'report'; taskId: string }
  | { type: 'activity'; activity: Activity }
  | { type: 'settings'; settings: Settings }
  | { type: 'alert'; alert: Alert }
  /** Updates may have been missed: ask for the overview again. */
  | { type: 'reset' }

export type Unsubscribe = () => void

/** Errors do not cross a process boundary whole, so answers travel as data. */
export type Answer<T = unknown> = { ok: true; value: T } | { ok: false; problem: Problem }

/** The API as every transport carries it: a worker's port, Electron's IPC, or HTTP. */
export interface Connection {
  call(method: string, args: unknown[]): Promise<Answer>
  subscribe(listener: (update: Update) => void): Unsubscribe
}
