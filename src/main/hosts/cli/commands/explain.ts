import { ProblemError } from '../../../../shared/problem'
import type { Evidence, Task } from '../../../../shared/task'
import type { LogEvent } from '../../../model/events'
import type { Log } from '../../../model/log'
import { maskFields } from '../../../secrets'
import { type AnalysedTask, analyseTask, evidenceOf, studyRevealed } from '../../../tasks/operations/report'
import { BENEFIT_OF_DOUBT_MS } from '../../../tasks/rows/status'
import type { TaskList } from '../../../tasks/task-list'
import { type Cell, inline, paint, section, statusCell, table } from '../layout'
import { print, toJson, write } from '../output'
import { withTracker } from '../session'

const INDENT = '  '
const EVENT_LENGTH = 400

const EVIDENCE: Record<Evidence['type'], string> = {
  open: 'the last turn is open from here, and no record ends it',
  waiting: 'waiting for you',
  'no-result': 'no result',
  'cut-off': 'cut off',
  ended: 'the turn ended',
  'open-todos': 'todos are still open',
  'failed-check': 'the last check failed',
}

const SET_ASIDE: Record<NonNullable<Task['setAside']>, string> = {
  old: 'it stalled more than two weeks ago',
  committed: 'its edits have been committed since',
  'handed-off': 'another session took it over',
  replaced: 'a later session replaced it',
  'stopped-by-you': 'you stopped it, and such tasks are switched off in the settings',
  'log-deleted': 'its log has been deleted, emptied or damaged, and only its note is kept',
}

function listing({ group, setAside, status }: Task): string {
  if (group === 'stalled') return 'It is in the list of stalled tasks.'
  const reason =
    group === 'dismissed' ? 'you dismissed this interruption' : setAside ? SET_ASIDE[setAside] : `it is ${status}`
  return `It is not in the list of stalled tasks, because ${reason}.`
}

function liveness({ row, presence, main }: AnalysedTask): string {
  const doubt = `; an open turn then counts as running for ${BENEFIT_OF_DOUBT_MS / 60_000} minutes after its last record, unless the process started later`
  return `Agent alive: ${row.live} (${inline(presence.evidence)}${row.live === 'unknown' && !main.progress.end && !presence.expiresAt ? doubt : ''}).`
}

function explanation(analysed: AnalysedTask): string[] {
  const { row, main, task, skipped, historyChanged } = analysed
  const place = ({ file, record }: { file: string; record: number }): Cell => [
    [file === row.logFile ? '' : file, record > 0 ? `record ${record}` : 'at the end'].join(' '),
    paint.dim,
  ]
  const [status, paintStatus] = statusCell(row)
  const evidence = evidenceOf(main.progress, row).map(({ type, detail, source }): Cell[] => [
    place(source),
    [EVIDENCE[type], detail].filter(Boolean).join(': '),
  ])
  const skips = skipped.map(({ reason, count, first }): Cell[] => [
    place(first),
    count > 1 ? `${reason} (the first of ${count})` : reason,
  ])
  return [
    `${inline(row.id)}: ${paintStatus(status)}, in turn ${main.position.turn}`,
    listing(row),
    liveness(analysed),
    ...(historyChanged
      ? [`Its history was rewritten from message ${historyChanged.row} on, at ${historyChanged.at}.`]
      : []),
    ...section(
      'Read from',
      [task.main, ...task.subagents].map(({ log }) => INDENT + inline(log.file)),
    ),
    ...section('Records that decided the status', table(evidence, 1, INDENT)),
    ...section('Skipped or deferred', table(skips, 1, INDENT)),
  ]
}

/** A secret can be spread over the pieces of a streamed reply, so these are not shown. */
const masked = (event: LogEvent): LogEvent =>
  event.kind === 'reply-delta' ? { ...event, text: '…' } : maskFields(event)

async function printEvents(log: Log, reveal: boolean): Promise<void> {
  print('', paint.bold(`Events of ${inline(log.file)}`))
  for (const { events } of log.read(null)) {
    const rows = (reveal ? events : events.map(masked)).map(({ kind, source, at: _, ...fields }): Cell[] => [
      [String(source.record).padStart(6, '0'), paint.dim],
      kind,
      toJson(fields).slice(0, EVENT_LENGTH),
    ])
    if (rows.length > 0) await write(`${table(rows, 2, INDENT).join('\n')}\n`)
  }
}

/** Being unlisted is one of the things that this command explains, so it is an answer and not an error. */
function resolveOrExplain(taskList: TaskList, reference: string): string | null {
  try {
    return taskList.resolve(reference)
  } catch (error) {
    if (!(error instanceof ProblemError && error.problem.code === 'not-listed')) throw error
    print(inline(error.message))
    return null
  }
}

export function explain(reference: string, options: { events?: boolean; reveal?: boolean }): Promise<void> {
  return withTracker(async (taskList) => {
    const id = resolveOrExplain(taskList, reference)
    if (id === null) return
    const kept = taskList.keptRows().get(id)
    if (kept) return print(listing(kept))
    const analysed = await (options.reveal ? studyRevealed : analyseTask)(taskList, id)
    print(...explanation(analysed))
    if (!options.events) return
    for (const { log } of [analysed.task.main, ...analysed.task.subagents])
      await printEvents(log, options.reveal ?? false)
  })
}
