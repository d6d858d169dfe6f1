import type { Hit, SearchQuery, SearchResult } from '../../../shared/archive'
import { throwProblem } from '../../../shared/problem'
import type { Task } from '../../../shared/task'
import { speakerOf } from '../../archive/passages'
import { expressionsOf, loosened, type Term, termsOf } from '../../archive/query'
import { Matcher } from '../../archive/snippet'
import type { Match, StoredEntry } from '../../store/archive'
import { keptTaskId } from '../archive/archived-logs'
import { readChunk, unlessDamaged } from '../archive/packing'
import type { TaskList } from '../task-list'
import { selectTasks } from './list'

const DEFAULT_LIMIT = 20
/** A match of today counts twice as much as a very old one, and one of this age half as much again. */
const RECENT_MS = 30 * 24 * 60 * 60_000

interface Candidate extends Match {
  entry: StoredEntry
}

/** The best match of each task, best first. */
function ranked(matches: Match[], { archive }: TaskList, rows: Map<string, Task>): Candidate[] {
  const now = Date.now()
  const best = new Map<string, Candidate>()
  for (const { log, chunk, score: matchScore } of matches) {
    const entry = archive.entries.get(log)
    if (!entry || !rows.has(entry.task)) continue
    const recency = 1 + 1 / (1 + Math.max(0, now - entry.activeAt) / RECENT_MS)
    const other = best.get(entry.task)
    const score = matchScore * recency
    // A message is best shown where the task's conversation has it.
    const lead = other ? distanceOf(other.entry) - distanceOf(entry) || score - other.score : 1
    if (lead > 0) best.set(entry.task, { log, chunk, entry, score })
  }
  return [...best.values()].sort((one, other) => other.score - one.score)
}

const distanceOf = ({ standing, subagent }: StoredEntry): number => Number(standing === 'earlier') + Number(!!subagent)

/** Tasks with the words as one phrase, then close together, then anywhere. */
function* candidatesFor(terms: Term[], query: SearchQuery, taskList: TaskList, rows: Map<string, Task>) {
  const { archive } = taskList
  const { together, each, any } = expressionsOf(terms, query.speaker)
  for (const expression of together) yield* ranked(archive.match(expression), taskList, rows)
  if (terms.length < 2) return
  let left = rows
  for (const expression of each) {
    if (left.size === 0) return
    const tasks = new Set(archive.logsMatching(expression).map((log) => archive.entries.get(log)?.task))
    left = new Map([...left].filter(([id]) => tasks.has(id)))
  }
  if (left.size > 0) yield* ranked(archive.match(any), taskList, left)
}

function hitOf({ entry, chunk }: Candidate, matcher: Matcher, query: SearchQuery, taskList: TaskList): Hit | null {
  const passages = unlessDamaged(() => readChunk(taskList.archive, entry.id, chunk, 'passages')) ?? []
  const passage = matcher.best(passages.filter(({ voice }) => !query.speaker || speakerOf(voice) === query.speaker))
  if (!passage) return null
  const { voice, text, at, record, row, file = entry.file } = passage
  const isRowSure = entry.rewoundTo === null || (record < entry.rewoundTo && file === entry.file)
  const keptAs = entry.standing !== 'current' && keptTaskId(entry)
  return {
    taskId: entry.task,
    ...matcher.snippet(text),
    speaker: speakerOf(voice),
    source: row && isRowSure ? { file, record, row } : { file, record },
    at: at === null ? null : new Date(at).toISOString(),
    ...(keptAs && taskList.foundLogs.grouped.tasks.has(keptAs) && { keptAs }),
  }
}

/** A name or a title need not be in any message. */
function hitInTitle({ id, name, title, logFile, updatedAt }: Task, matcher: Matcher): Hit | null {
  const text = [name, title].find((each) => each && matcher.holdsAll(each))
  if (!text) return null
  return { taskId: id, ...matcher.snippet(text), speaker: 'user', source: { file: logFile, record: 1 }, at: updatedAt }
}

function find(terms: Term[], query: SearchQuery, taskList: TaskList, rows: Map<string, Task>): SearchResult {
  const { limit = DEFAULT_LIMIT } = query
  const matcher = new Matcher(terms)
  const hits = new Map<string, Hit>()
  for (const candidate of candidatesFor(terms, query, taskList, rows)) {
    if (hits.has(candidate.entry.task)) continue
    if (hits.size === limit) return { hits: [...hits.values()], more: true }
    const hit = hitOf(candidate, matcher, query, taskList)
    if (hit) hits.set(hit.taskId, hit)
  }
  for (const row of query.speaker ? [] : rows.values()) {
    const hit = !hits.has(row.id) && taskList.archive.latest(row.id, '') && hitInTitle(row, matcher)
    if (hit && hits.size === limit) return { hits: [...hits.values()], more: true }
    if (hit) hits.set(row.id, hit)
  }
  return { hits: [...hits.values()], more: false }
}

/** Searches what the archive holds of the given tasks. */
export function searchArchive(taskList: TaskList, tasks: Task[], query: SearchQuery): SearchResult {
  const { archive } = taskList
  const { agent, project, since } = query
  const rows = new Map(selectTasks(taskList, tasks, { all: true, agent, project, since }).map((row) => [row.id, row]))
  if (archive.entries.size === 0 && archive.problem) throwProblem(archive.problem)
  const terms = termsOf(query.words, query.typing)
  if (terms.length === 0) return { hits: [], more: false }
  return archive.snapshot(() => {
    const exact = find(terms, query, taskList, rows)
    const loose = exact.hits.length === 0 && !exact.more ? loosened(terms) : terms
    return loose.some((term, index) => term !== terms[index]) ? find(loose, query, taskList, rows) : exact
  })
}
