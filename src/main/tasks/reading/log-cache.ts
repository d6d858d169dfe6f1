import { setTimeout as sleep } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import type { LineEdit } from '../../../shared/note'
import { throwProblem, toProblem } from '../../../shared/problem'
import type { TaskReport } from '../../../shared/task'
import { type Fingerprint, firstChangedRow } from '../../analysis/fingerprint'
import type { Cursor, Log } from '../../model/log'
import { maskFields } from '../../secrets'
import { LogIndex } from '../../store/log-index'
import { BUILD } from '../../system/build'
import type { FolderFacts } from '../../workspace/repository-roots'
import { type RowData, readRowData, rowDataOf, unreadableRowData } from './head-and-tail'
import type { Analysis } from './whole-log'

interface History {
  fingerprint: Fingerprint
  changed: TaskReport['historyChanged']
}

interface Indexed {
  rows: { stamp: string; rowData: RowData }
  folders: FolderFacts & { newest: number }
  histories: History
  analyses: Analysis
  search: string
}

type Extent = Pick<Analysis, 'firstStamp' | 'size'>

interface Held {
  analysis: Analysis
  history: History
  isSaved: boolean
  /** How far the analysis in the index goes. */
  indexed: Extent | null
  /** The log, if it was read on after a quick check alone. The full check comes before the analysis is saved. */
  unchecked: Log | null
}

/** Less than this is folded again sooner than a state is saved and loaded. */
const WORTH_SAVING_BYTES = 512 * 1024
/** Up to this size, a checksum of the whole log at each append takes a millisecond or two. */
const ALWAYS_CHECKED_BYTES = 2 * 1024 * 1024
const ANALYSES_HELD = 24
/** A log that has just shrunk is probably being saved, and is read again after each of these waits. */
const MID_SAVE_WAITS_MS = [100, 400, 1500]
const MID_SAVE_WINDOW_MS = 3000

const extentOf = ({ firstStamp, size }: Analysis): Extent => ({ firstStamp, size })

function isWorthSaving(analysis: Analysis, indexed: Extent | null): boolean {
  const from = indexed?.firstStamp === analysis.firstStamp ? indexed.size : 0
  return analysis.size - from >= WORTH_SAVING_BYTES
}

function isAsRead(log: Log, { cursor }: Analysis): boolean {
  try {
    return cursor !== null && log.continues(cursor)
  } catch {
    return false
  }
}

function hasShrunk(before: Fingerprint, { fingerprint, undone }: Analysis): boolean {
  return undone.length === 0 && fingerprint.marks.length < before.settled && before.marks.startsWith(fingerprint.marks)
}

export function holdsSecret(cursor: Cursor): boolean {
  const state: unknown = cursor.startsWith('{') ? JSON.parse(cursor) : cursor
  return maskFields(state) !== state
}

/** A cursor can hold text that its reader is not done with. Without it, the log is read from further back. */
const withoutSecrets = (analysis: Analysis): Analysis => ({
  ...analysis,
  cursor: analysis.cursor && !holdsSecret(analysis.cursor) ? analysis.cursor : null,
  bookmarks: analysis.bookmarks.filter(({ cursor }) => !holdsSecret(cursor)),
})

/** What is known of each log, worked out on demand and remembered for as long as the log stays the same. */
export class LogCache {
  readonly index: LogIndex<Indexed>
  /** Goes up whenever a log's row data is replaced. */
  revision = 0
  private known: Map<string, Indexed['rows']> | undefined
  private readonly held = new LRUCache<string, Held>({
    max: ANALYSES_HELD,
    disposeAfter: (held, key, reason) => reason === 'evict' && this.saveHeld(key, held),
  })
  private readonly underWay = new Map<string, Promise<unknown>>()
  private readonly edited = new Set<string>()

  /** `editsOf` gives the note edits of a log's task, since a pinned line that is lost counts in its row. */
  constructor(
    dataFolder: string,
    private readonly editsOf: (key: string) => LineEdit[],
    isForgotten?: (key: string) => boolean,
  ) {
    this.index = new LogIndex(dataFolder, BUILD, isForgotten)
  }

  private get rows(): Map<string, Indexed['rows']> {
    this.known ??= this.index.all('rows')
    return this.known
  }

  rowData(log: Log): RowData {
    const known = this.rows.get(log.key)
    return known?.stamp === log.stamp ? known.rowData : this.remember(log, readRowData(log))
  }

  /** Has the row data come from all of the log, without the deeper folds. */
  readWhole(log: Log): void {
    if (!this.rowData(log).isWhole) this.remember(log, readRowData(log, { whole: true }))
  }

  /** The last row data of a log, however old, without reading anything. */
  lastRowData(key: string): RowData | null {
    return this.rows.get(key)?.rowData ?? null
  }

  remember(log: Log, rowData: RowData): RowData {
    const entry = { stamp: log.stamp, rowData }
    this.rows.set(log.key, entry)
    this.revision++
    // A failure may be a passing one, so the next run tries again.
    if (!rowData.problem) this.index.put('rows', log.key, entry)
    return rowData
  }

  retryUnreadable(): void {
    for (const [key, { rowData }] of this.rows) if (rowData.problem) this.rows.delete(key)
  }

  /**
   * Calls for one log take turns, so that no byte is folded twice. `base` is a subagent's parent's workspace. A `newer`
   * state of the log becomes the entry's only once it has been read, so that nobody sees it half done.
   */
  analyse(entry: { log: Log }, base: string | null, newer?: Log): Promise<Analysis> {
    const { log } = entry
    const turn = (this.underWay.get(log.key) ?? Promise.resolve()).then(async () => {
      try {
        return await this.analyseNow(newer ?? entry.log, base)
      } finally {
        if (newer) entry.log = newer
      }
    })
    const done: Promise<unknown> = turn
      .catch(() => {})
      .then(() => this.underWay.get(log.key) === done && this.underWay.delete(log.key))
    this.underWay.set(log.key, done)
    return turn
  }

  heldAnalysis(key: string): Analysis | null {
    return this.held.peek(key)?.analysis ?? null
  }

  historyChange(log: Log): TaskReport['historyChanged'] {
    return this.held.peek(log.key)?.history.changed ?? null
  }

  /** Keys of the logs that the full check has found to be edited since the last call. They have to be analysed again. */
  takeEdited(): string[] {
    const keys = [...this.edited]
    this.edited.clear()
    return keys
  }

  /** Keys of the logs whose prompts, files or errors hold the word, which is in lower case. */
  search(word: string): string[] {
    this.save()
    return this.index.search(word)
  }

  /** Saves an analysis and frees its memory. */
  release(key: string): void {
    this.saveHeld(key)
    this.held.delete(key)
  }

  keepOnly(isPresent: (key: string) => boolean): void {
    const gone = [...this.rows.keys()].filter((key) => !isPresent(key))
    for (const key of gone) {
      this.rows.delete(key)
      this.held.delete(key)
    }
    this.index.remove(gone)
  }

  save(): void {
    for (const key of [...this.held.keys()]) this.saveHeld(key)
    this.index.flush()
  }

  close(): void {
    this.save()
    this.index.close()
  }

  private saveHeld(key: string, held = this.held.peek(key)): void {
    if (!held || held.isSaved) return
    const { analysis, history, unchecked } = held
    held.isSaved = true
    held.unchecked = null
    this.index.put('histories', key, history)
    if (unchecked && !isAsRead(unchecked, analysis)) {
      this.held.delete(key)
      this.remember(unchecked, readRowData(unchecked))
      this.edited.add(key)
      return
    }
    this.index.put('search', key, analysis.searchText.join('\n').toLowerCase())
    if (!isWorthSaving(analysis, held.indexed)) return
    this.index.put('analyses', key, withoutSecrets(analysis))
    held.indexed = extentOf(analysis)
  }

  private async analyseNow(log: Log, base: string | null): Promise<Analysis> {
    const held = this.held.get(log.key)
    const mayBeSaved = log.size >= WORTH_SAVING_BYTES && !log.hasRoughStamp
    const stored = held?.analysis ?? (mayBeSaved ? this.index.get('analyses', log.key) : null)
    const earlier = stored?.position.base === base ? stored : null
    const before = held?.history ?? this.index.get('histories', log.key)
    // A long log that grows while it is followed is not gone through at each append.
    const quick = held !== undefined && log.size > held.analysis.size && log.size > ALWAYS_CHECKED_BYTES
    const analysis = earlier?.stamp === log.stamp ? earlier : await this.readSettled(log, base, earlier, before, quick)
    const wasReadOn = analysis.firstStamp === earlier?.firstStamp
    const unchecked = analysis === earlier ? (held?.unchecked ?? null) : quick && wasReadOn ? log : null

    const row = before && analysis !== earlier ? firstChangedRow(before.fingerprint, analysis.fingerprint) : null
    const changed = row ? { at: new Date(log.modifiedAt).toISOString(), row } : (before?.changed ?? null)
    const isSaved = analysis === earlier && (held?.isSaved ?? true)
    const indexed = held ? held.indexed : earlier && extentOf(earlier)
    const history = { fingerprint: analysis.fingerprint, changed }
    this.held.set(log.key, { analysis, history, isSaved, indexed, unchecked })

    const known = this.rows.get(log.key)
    if (known?.stamp !== log.stamp || known.rowData.lostCount === null) {
      const { viewMemory } = await import('../../analysis/memory')
      const lostCount = analysis.memory.latest ? viewMemory(analysis.memory, this.editsOf(log.key)).lostCount : 0
      this.remember(log, rowDataOf(analysis, { lostCount, deferred: analysis.deferred }))
    }
    return analysis
  }

  private async readSettled(
    log: Log,
    base: string | null,
    earlier: Analysis | null,
    before: History | null,
    quick: boolean,
  ): Promise<Analysis> {
    // A listing needs none of the deeper folds, so they load on first use.
    const { analyseLog } = await import('./whole-log')
    for (const wait of before ? MID_SAVE_WAITS_MS : []) {
      if (Math.abs(Date.now() - log.modifiedAt) > MID_SAVE_WINDOW_MS) break
      const analysis = await analyseLog(log, base, earlier, { quick }).catch(() => null)
      if (analysis && !(before && hasShrunk(before.fingerprint, analysis))) return analysis
      await sleep(wait)
    }
    try {
      return await analyseLog(log, base, earlier, { quick })
    } catch (error) {
      const problem = toProblem(error, log.file)
      this.remember(log, unreadableRowData(problem))
      return throwProblem(problem)
    }
  }
}
