import type { TaskReport, TranscriptRow } from '../../../../shared/task'
import type { Outcome, Verdict } from '../../../../shared/work'
import { type Cell, cite, inline, paint, plural, section, statusCell, table } from '../layout'
import { print, toJson, write } from '../output'
import { runOnTasks } from '../run-on-tasks'
import { chainSections } from './chain'

const LATEST = 8
const INDENT = '  '

const OUTCOME_PAINT: Record<Outcome, (text: string) => string> = {
  passed: paint.green,
  failed: paint.red,
  unknown: paint.yellow,
}
const verdictCell = (verdict: Verdict): Cell => [
  verdict,
  verdict === 'present' || verdict === 'committed' ? paint.green : paint.yellow,
]

function overview(report: TaskReport): string[] {
  const { error, waitingFor, repository } = report
  const facts: [string, string | null | undefined][] = [
    ['Task', report.id],
    ['Log', report.archived ? 'gone, so this comes from the archive' : null],
    ['Name', report.name],
    ['Agent', [report.agentName, report.agentVersion, report.model].filter(Boolean).join(' · ')],
    ['Workspace', [report.workspace, repository.branch].filter(Boolean).join(' · ')],
    ['Project', report.project?.root === report.workspace ? null : report.project?.root],
    ['Work', report.stage],
    ['Git', repository.problem && `not checked: ${repository.problem.message}`],
    ['Updated', `${new Date(report.updatedAt).toLocaleString()}, in turn ${report.turn}`],
    ['Set aside', report.setAside],
    ['Question', report.question],
    ['Cause', report.abortCause],
    ['Error', error && [error.code, error.message].filter(Boolean).join(': ')],
    ['Resets', report.resetsAt && new Date(report.resetsAt).toLocaleString()],
    ['Waiting', waitingFor && `${waitingFor.reason}: ${waitingFor.text}`],
    ...report.inFlight.map(({ text }): [string, string] => ['In flight', text]),
    ['Cut off', report.partialReply],
    ['Skipped', report.skipped.map(({ count, reason }) => `${count} × ${reason}`).join('; ')],
  ]
  const rows = facts.flatMap(([label, value]): Cell[][] => (value ? [[[label, paint.dim], value]] : []))
  return [paint.bold(inline(report.title)), ...table([[['Status', paint.dim], statusCell(report)], ...rows], 1)]
}

function losses({ compactions }: TaskReport): string[] {
  const last = compactions.at(-1)
  if (!last) return []
  const facts = [...last.lost, ...last.atRisk].map(({ kind, text, state, source }): Cell[] => [
    kind,
    text,
    [state === 'open' ? cite(source) : state, paint.dim],
  ])
  const title = last.checked ? 'Lost in compaction' : 'At risk: the summary could not be checked'
  const lines = facts.length > 0 ? table(facts, 1, INDENT) : [`${INDENT}Nothing was found missing.`]
  return section(`${title} (the last of ${plural(compactions.length, 'compaction')})`, lines)
}

function forPeople(report: TaskReport, latest: TranscriptRow[]): string[] {
  const todos = report.todos.map(({ status, text }): Cell[] => [
    { completed: '[x]', in_progress: '[>]', pending: '[ ]' }[status],
    text,
  ])
  const changes = report.changes.map(({ verdict, path, added, removed }): Cell[] => [
    verdictCell(verdict),
    path,
    added === null ? '' : `+${added} −${removed}`,
  ])
  const commands = report.commands
    .slice(-LATEST)
    .map(({ outcome, command, stale }): Cell[] => [
      [outcome, OUTCOME_PAINT[outcome]],
      command,
      [stale ? 'stale' : '', paint.yellow],
    ])
  const rows = latest.map(({ source, role, text, tool }): Cell[] => [
    [String(source.row), paint.dim],
    tool?.name ?? role,
    text.slice(0, 300),
  ])
  return [
    ...overview(report),
    ...chainSections(report),
    ...section('Todos', table(todos, 1, INDENT)),
    ...section('Changes', table(changes, 1, INDENT)),
    ...section(report.commands.length > LATEST ? 'Latest commands' : 'Commands', table(commands, 1, INDENT)),
    ...losses(report),
    ...section('End of the conversation', table(rows, 2, INDENT)),
  ]
}

/** A row at a time, since a conversation can be longer than a string may be. */
async function printDetail(report: TaskReport, rows: Iterable<TranscriptRow>): Promise<void> {
  await write(`${toJson(report).slice(0, -1)},"transcript":[`)
  let separator = ''
  for (const row of rows) {
    await write(separator + toJson(row))
    separator = ','
  }
  await write(']}\n')
}

export function show(reference: string, options: { json?: boolean; reveal?: boolean }): Promise<void> {
  return runOnTasks(async (tasks) => {
    const { report, conversation } = await tasks.show(tasks.resolve(reference), { reveal: options.reveal })
    if (options.json) return printDetail(report, conversation?.all() ?? [])
    if (!conversation) return print(...overview(report))
    print(...forPeople(report, conversation.page(Math.max(0, report.rows.visible - LATEST), LATEST, false)))
  })
}
