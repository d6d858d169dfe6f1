// How a task stands to others, for `show` and `explain`.
import type { Link, Task, TaskReport } from '../../../../shared/task'
import { type Cell, inline, paint, section, statusCell, table } from '../layout'

const INDENT = '  '

const EVIDENCE: Record<Link['by'], string> = {
  note: 'it was given the handoff note',
  plan: 'it opened with the plan',
  history: 'it began with a copy of the history',
  files: 'it took up the same files in the same folder',
  request: 'it opened with the same request in the same folder',
  person: 'you linked them',
}

const evidence = ({ by, detail }: Link): string => inline(EVIDENCE[by] + (detail && ` (${detail})`))

export function chainSections({
  id,
  earlierSessions,
  continuedBy,
  maybeContinued,
  partOf,
}: Task & Pick<TaskReport, 'continuedBy'>): string[] {
  const earlier = earlierSessions.flatMap((session) => {
    const cells: Cell[] = [session.id, statusCell(session), session.title]
    const where = session.link.to === id ? 'this task' : inline(session.link.to)
    return [
      ...table([cells], 2, INDENT),
      paint.dim(`${INDENT.repeat(2)}carried on in ${where}: ${evidence(session.link)}`),
    ]
  })
  const later = [
    continuedBy && `${inline(continuedBy.to)}: ${evidence(continuedBy)}`,
    partOf && partOf !== continuedBy?.to && `The work last went on in ${inline(partOf)}`,
  ]
  const doubt = maybeContinued && [
    `${inline(maybeContinued.to)}: ${evidence(maybeContinued)}`,
    paint.dim(`That is too little to be sure of. Settle it with "carryover link" or "carryover unlink".`),
  ]
  return [
    ...section('Earlier sessions', earlier),
    ...section(
      'Carried on in',
      later.flatMap((line) => (line ? INDENT + line : [])),
    ),
    ...section('May have been carried on in', doubt?.map((line) => INDENT + line) ?? []),
  ]
}
