import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Problem, ProblemError } from '../../../shared/problem'
import type { LogCache } from '../reading/log-cache'
import { STALL_MATTERS_MS } from '../rows/status'
import { type ArchivedLogs, type Grouping, groupLogs } from './group-logs'
import { type FoundLog, findLogs, logsAtPath, type Root, rootKey } from './roots'

const CANDIDATES_NAMED = 5

interface AgentProblem {
  agent: Root['agent']
  problem: Problem
}

/** Whether the text is the start of a task's id, or of its session's. */
export function startsId(reference: string, id: string): boolean {
  const sessionId = id.slice(id.indexOf(':') + 1)
  return [id, sessionId, sessionId.replace(/^[a-z]+[-_]/, '')].some((name) => name.startsWith(reference))
}

/** The logs on this machine, grouped into tasks. */
export class FoundLogs {
  readonly byKey = new Map<string, FoundLog>()
  private readonly problemsByRoot = new Map<string, AgentProblem[]>()
  private grouping: Grouping | null = null

  /** Until every root has been searched, a task that seems to have no log may still turn up. */
  private hasEveryLog = false

  constructor(
    private readonly logCache: LogCache,
    private readonly archived: ArchivedLogs,
    private readonly isForgotten: (entry: FoundLog) => boolean,
  ) {}

  get grouped(): Grouping {
    this.grouping ??= groupLogs(this.byKey.values(), this.logCache, this.hasEveryLog ? this.archived : undefined)
    return this.grouping
  }

  /** Folders that could not be searched. */
  get problemsByAgent(): AgentProblem[] {
    const all = [...this.problemsByRoot.values()].flat()
    return [...new Map(all.map((each) => [each.problem.message, each])).values()]
  }

  get problems(): Problem[] {
    return this.problemsByAgent.map(({ problem }) => problem)
  }

  /** Lists the folders of all the roots that there are, and reads no log. */
  search(roots: Root[]): FoundLog[] {
    this.problemsByRoot.clear()
    return this.searchAgain(roots)
  }

  /** The same for some of the roots. What is known of the others stands. */
  searchAgain(roots: Root[]): FoundLog[] {
    return roots.flatMap((root) => {
      const problems: AgentProblem[] = []
      this.problemsByRoot.set(rootKey(root), problems)
      return findLogs(root, (problem) => problems.push({ agent: root.agent, problem })).filter(
        (entry) => !this.isForgotten(entry),
      )
    })
  }

  add(entries: FoundLog[]): void {
    for (const entry of entries) if (!this.isForgotten(entry)) this.byKey.set(entry.log.key, entry)
    this.grouping = null
  }

  /** All that the search found has been added. Says whether that is new. */
  complete(): boolean {
    if (this.hasEveryLog) return false
    this.grouping = null
    this.hasEveryLog = true
    return true
  }

  /** Whether the log is on this machine, or is one of the archive's that is listed. */
  has(key: string): boolean {
    return this.byKey.has(key) || this.grouped.owners.has(key) || this.grouped.unlisted.has(key)
  }

  removeForgotten(): void {
    this.remove([...this.byKey].filter(([, entry]) => this.isForgotten(entry)).map(([key]) => key))
  }

  remove(keys: string[]): void {
    for (const key of keys) this.byKey.delete(key)
    this.grouping = null
  }

  regroup(): void {
    this.grouping = null
  }

  /** The id of the task that a person means: by its id, its name, a unique start of an id or session id, or a log's path. */
  resolve(reference: string, keptIds: string[]): string {
    if (this.grouped.tasks.has(reference) || keptIds.includes(reference)) return reference
    let ids =
      reference === ''
        ? []
        : [...new Set([...this.grouped.tasks.keys(), ...keptIds])].filter((id) => startsId(reference, id))
    const exact = ids.filter((id) => id.endsWith(`:${reference}`))
    const called = exact.length > 0 ? exact : this.idsCalled(reference)
    const named = called.length > 0 ? called : this.archivedAt(reference)
    if (named.length > 0) ids = named
    else if (ids.length !== 1 && existsSync(reference)) ids = this.idsAt(reference)
    else if (ids.length === 0 && reference !== '') ids = this.idsCalledInMidLog(reference)
    const [id] = ids
    if (id === undefined) throw this.whyNoTask(reference)
    if (ids.length === 1) return id
    const some = ids.slice(0, CANDIDATES_NAMED).join(', ') + (ids.length > CANDIDATES_NAMED ? ', …' : '')
    throw new ProblemError('ambiguous-task', null, `"${reference}" fits ${ids.length} tasks: ${some}`)
  }

  /** A fork inherits its name, so of the copies of one history the latest is meant. */
  private idsCalled(reference: string): string[] {
    const wanted = reference.trim().normalize().toLowerCase()
    const called = [...this.grouped.tasks.values()]
      .map(({ id, main }) => ({ id, rowData: this.logCache.rowData(main.log) }))
      .filter(({ rowData }) => rowData.name?.normalize().toLowerCase() === wanted)
      .sort((a, b) => (a.rowData.activeAt ?? 0) - (b.rowData.activeAt ?? 0))
    const originOf = ({ id, rowData: { trail } }: (typeof called)[number]): string =>
      trail.first?.at ? `${trail.first.at} ${trail.first.digest}` : id
    return [...new Map(called.map((each) => [originOf(each), each.id])).values()]
  }

  /** A listing reads only the ends of a long log, and the name may stand between them. */
  private idsCalledInMidLog(reference: string): string[] {
    for (const { main } of this.grouped.tasks.values())
      if (Date.now() - main.log.modifiedAt <= STALL_MATTERS_MS) this.logCache.readWhole(main.log)
    return this.idsCalled(reference)
  }

  /** The task that has lost its log at this path. One that has a log there now comes first. */
  private archivedAt(path: string): string[] {
    const file = resolve(path)
    const there = [...this.grouped.tasks.values()].filter(({ main }) => main.log.file === file)
    return there.every(({ main }) => main.log.isArchived) ? there.map(({ id }) => id) : []
  }

  private idsAt(path: string): string[] {
    // The path may lie outside every root.
    const found = logsAtPath(path)
    if (found.length === 0)
      throw new ProblemError('no-such-task', path, 'it is not a log of any agent that Carryover reads')
    if (found.every(this.isForgotten)) throw new ProblemError('not-listed', path, 'its task has been forgotten')
    this.add(found.filter(({ log }) => !this.byKey.has(log.key)))
    const keys = found.map(({ log }) => log.key)
    const ids = new Set(keys.flatMap((key) => this.grouped.owners.get(key)?.id ?? []))
    if (ids.size > 0) return [...ids]
    // Someone who names a subagent's log, or one copy of several, wants that very file read.
    const entry = this.byKey.get(keys[0] ?? '')
    if (!entry || this.logCache.rowData(entry.log).empty) {
      throw new ProblemError('not-listed', path, `not listed, because ${this.grouped.unlisted.get(keys[0] ?? '')}`)
    }
    const sessionId = this.logCache.rowData(entry.log).session.sessionId ?? entry.log.sessionId
    const id = `${entry.agent.id}:${sessionId}`
    this.grouped.tasks.set(id, { id, sessionId, main: entry, subagents: [], replacedBy: null, successor: null })
    return [id]
  }

  private whyNoTask(reference: string): ProblemError {
    for (const [key, reason] of reference === '' ? [] : this.grouped.unlisted) {
      const log = this.byKey.get(key)?.log
      if (log?.sessionId.startsWith(reference.replace(/^[\w-]+:/, ''))) {
        return new ProblemError('not-listed', log.file, `not listed, because ${reason}`)
      }
    }
    const advice =
      'Run "carryover list --all" to see the tasks, or "carryover doctor" to see where they were looked for.'
    return new ProblemError('no-such-task', null, `No task or log matches "${reference}". ${advice}`)
  }
}
