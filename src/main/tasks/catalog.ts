import { existsSync } from 'node:fs'
import { type Problem, ProblemError } from '../../shared/problem'
import { type Arrangement, arrange } from './arrangement'
import { type Entry, findLogs, logsAtPath, type Root, rootKey } from './discovery'
import type { Library } from './library'

const CANDIDATES_NAMED = 5

/** The logs on this machine, arranged into tasks. */
export class Catalog {
  readonly entries = new Map<string, Entry>()
  private readonly problemsByRoot = new Map<string, Problem[]>()
  private arrangement: Arrangement | null = null

  constructor(private readonly library: Library) {}

  get arranged(): Arrangement {
    this.arrangement ??= arrange(this.entries.values(), (log) => this.library.glance(log))
    return this.arrangement
  }

  /** Folders that could not be searched. */
  get problems(): Problem[] {
    const all = [...this.problemsByRoot.values()].flat()
    return [...new Map(all.map((problem) => [problem.message, problem])).values()]
  }

  /** Lists the folders of all the roots that there are, and reads no log. */
  search(roots: Root[]): Entry[] {
    this.problemsByRoot.clear()
    return this.searchAgain(roots)
  }

  /** The same for some of the roots. What is known of the others stands. */
  searchAgain(roots: Root[]): Entry[] {
    return roots.flatMap((root) => {
      const problems: Problem[] = []
      this.problemsByRoot.set(rootKey(root), problems)
      return findLogs(root, (problem) => problems.push(problem))
    })
  }

  add(entries: Entry[]): void {
    for (const entry of entries) this.entries.set(entry.log.key, entry)
    this.arrangement = null
  }

  remove(keys: string[]): void {
    for (const key of keys) this.entries.delete(key)
    this.arrangement = null
  }

  rearrange(): void {
    this.arrangement = null
  }

  /** Adds the logs at a path, which may lie outside every store, and returns their keys. */
  open(path: string): string[] {
    const found = logsAtPath(path)
    if (found.length === 0)
      throw new ProblemError('no-such-task', path, 'it is not a log of any agent that Carryover reads')
    this.add(found.filter(({ log }) => !this.entries.has(log.key)))
    return found.map(({ log }) => log.key)
  }

  /** The id of the task that a person means: by its id, a unique start of an id or session id, or a log's path. */
  resolve(reference: string, keptIds: string[]): string {
    if (this.arranged.tasks.has(reference) || keptIds.includes(reference)) return reference
    const starts = (id: string): boolean => {
      const sessionId = id.slice(id.indexOf(':') + 1)
      return [id, sessionId, sessionId.replace(/^[a-z]+[-_]/, '')].some((name) => name.startsWith(reference))
    }
    let ids = reference === '' ? [] : [...new Set([...this.arranged.tasks.keys(), ...keptIds])].filter(starts)
    const exact = ids.filter((id) => id.endsWith(`:${reference}`))
    if (exact.length > 0) ids = exact
    else if (ids.length !== 1 && existsSync(reference)) ids = this.idsAt(reference)
    const [id] = ids
    if (id === undefined) throw this.whyNoTask(reference)
    if (ids.length === 1) return id
    const named = ids.slice(0, CANDIDATES_NAMED).join(', ') + (ids.length > CANDIDATES_NAMED ? ', …' : '')
    throw new ProblemError('ambiguous-task', null, `"${reference}" fits ${ids.length} tasks: ${named}`)
  }

  private idsAt(path: string): string[] {
    const keys = this.open(path)
    const ids = new Set(keys.flatMap((key) => this.arranged.owners.get(key)?.id ?? []))
    if (ids.size > 0) return [...ids]
    // Someone who names a subagent's log, or one copy of several, wants that very file read.
    const entry = this.entries.get(keys[0] ?? '')
    if (!entry || this.library.glance(entry.log).empty) {
      throw new ProblemError('not-listed', path, `not listed, because ${this.arranged.unlisted.get(keys[0] ?? '')}`)
    }
    const sessionId = this.library.glance(entry.log).session.sessionId ?? entry.log.sessionId
    const id = `${entry.agent.id}:${sessionId}`
    this.arranged.tasks.set(id, { id, sessionId, main: entry, sides: [], replaced: false, successor: null })
    return [id]
  }

  private whyNoTask(reference: string): ProblemError {
    for (const [key, reason] of reference === '' ? [] : this.arranged.unlisted) {
      const log = this.entries.get(key)?.log
      if (log?.sessionId.startsWith(reference.replace(/^[\w-]+:/, ''))) {
        return new ProblemError('not-listed', log.file, `not listed, because ${reason}`)
      }
    }
    const advice =
      'Run "carryover list --all" to see the tasks, or "carryover doctor" to see where they were looked for.'
    return new ProblemError('no-such-task', null, `No task or log matches "${reference}". ${advice}`)
  }
}
