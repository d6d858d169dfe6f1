import { ProblemError } from '../../../../shared/problem'
import type { Evidence, Task } from '../../../../shared/task'
import type { LogEvent } from '../../../model/events'
import type { Log } from '../../../model/log'
import { maskFields } from '../../../secrets'
import type { Explanation, Tasks } from '../../../tasks'
import { type Cell, inline, paint, section, statusCell, table } from '../layout'
import { print, toJson, write } from '../output'
import { runOnTasks } from '../run-on-tasks'
import { chainSections } from './chain'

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
  'carried-on': 'a later session carried it on',
  'failed-before': 'its only failures were there before its first edit',
  delivered: 'its work was committed or pushed after that, and nothing has been edited since',
  exited: 'its last turn was only an attempt to leave the agent',
  replaced: 'a later session replaced it',
  'stopped-by-you': 'you stopped it, and such tasks are switched off in the settings',
  'log-deleted': 'its log has been deleted, emptied or damaged, so it comes from the archive, or only its note is kept',
}

function listing({ group, setAside, status, question }: Task): string {
  if (group === 'your-turn') return `It is your turn, because it ended on a question: ${inline(question ?? '')}`
  if (group === 'stalled') return 'It is in the list of stalled tasks.'
  const reason =
    group === 'dismissed' ? 'you dismissed this interruption' : setAside ? SET_ASIDE[setAside] : `it is ${status}`
  return `It is not in the list of stalled tasks, because ${reason}.`
}

function liveness({ live }: Task, { presence, doubtMs }: Explanation): string {
  const doubt =
    doubtMs &&
    `; an open turn then counts as running for ${doubtMs / 60_000} minutes after its last record, unless the process started later`
  return `Agent alive: ${live} (${inline(presence.evidence)}${doubt ?? ''}).`
}

function explanation(row: Task, why: Explanation): string[] {
  const { turn, logs, skipped, historyChanged } = why
  const place = ({ file, record }: { file: string; record: number }): Cell => [
    [file === row.logFile ? '' : file, record > 0 ? `record ${record}` : 'at the end'].join(' '),
    paint.dim,
  ]
  const [status, paintStatus] = statusCell(row)
  const evidence = why.evidence.map(({ type, detail, source }): Cell[] => [
    place(source),
    [EVIDENCE[type], detail].filter(Boolean).join(': '),
  ])
  const skips = skipped.map(({ reason, count, first }): Cell[] => [
    place(first),
    count > 1 ? `${reason} (the first of ${count})` : reason,
  ])
  return [
    `${inline(row.id)}: ${paintStatus(status)}, in turn ${turn}`,
    listing(row),
    liveness(row, why),
    ...(historyChanged
      ? [`Its history was rewritten from message ${historyChanged.row} on, at ${historyChanged.at}.`]
      : []),
    ...chainSections({ ...row, continuedBy: why.continuedBy }),
    ...section(
      row.archived ? 'Read from the archive’s copy of' : 'Read from',
      logs.map(({ file }) => INDENT + inline(file)),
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
function resolveOrExplain(tasks: Tasks, reference: string): string | null {
  try {
    return tasks.resolve(reference)
  } catch (error) {
    if (!(error instanceof ProblemError && error.problem.code === 'not-listed')) throw error
    print(inline(error.message))
    return null
  }
}

export function explain(reference: string, options: { events?: boolean; reveal?: boolean }): Promise<void> {
  return runOnTasks(async (tasks) => {
    const id = resolveOrExplain(tasks, reference)
    if (id === null) return
    const { row, why } = await tasks.explain(id, options.reveal)
    print(...(why ? explanation(row, why) : [listing(row)]))
    for (const log of (options.events && why?.logs) || []) await printEvents(log, options.reveal ?? false)
  })
}
