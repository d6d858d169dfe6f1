import { decisionFact } from '../../analysis/facts'
import type { TaskMessage } from '../../analysis/live-task'
import type { Formatter } from '../formatter'
import type { NoteInput } from '../input'
import { type Line, line, RANK, type Size, WHOLE } from '../line'
import { factLine, factsOf } from './facts'
import { decisionLabel, messageLine } from './goal'

const SIZES: Size[] = [
  [RANK.essential, 600],
  [RANK.wholeLive, WHOLE],
]

function decisionLine(decision: TaskMessage, report: NoteInput, formatter: Formatter): Line {
  const { id } = decisionFact(decision)
  const tags: Line['tags'] = report.facts.some((fact) => fact.id === id && fact.lost) ? ['lost'] : []
  const label = decisionLabel(decision, formatter)
  if (decision.text === '') return line('constraints', id, label, { tags, source: decision.source })
  return { ...messageLine(decision, label, SIZES, formatter), heading: 'constraints', tags }
}

export function constraintLines(report: NoteInput, formatter: Formatter): Line[] {
  const rules = factsOf(report, 'rule').map((fact) => factLine(fact, formatter))
  return [...rules, ...report.liveTask.decisions.map((each) => decisionLine(each, report, formatter))]
}
