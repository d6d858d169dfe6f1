import { decisionFact } from '../../analysis/facts'
import type { Placed } from '../../analysis/live-task'
import type { NoteInput } from '../input'
import { type Line, line, RANK, type Size, WHOLE } from '../line'
import type { Pen } from '../pen'
import { factLine, factsOf } from './facts'
import { decisionLabel, messageLine } from './goal'

const SIZES: Size[] = [
  [RANK.essential, 600],
  [RANK.wholeLive, WHOLE],
]

function decisionLine(decision: Placed, report: NoteInput, pen: Pen): Line {
  const { id } = decisionFact(decision)
  const tags: Line['tags'] = report.facts.some((fact) => fact.id === id && fact.lost) ? ['lost'] : []
  const label = decisionLabel(decision, pen)
  if (decision.text === '') return line('constraints', id, label, { tags, source: decision.source })
  return { ...messageLine(decision, label, SIZES, pen), heading: 'constraints', tags }
}

export function constraintLines(report: NoteInput, pen: Pen): Line[] {
  const rules = factsOf(report, 'rule').map((fact) => factLine(fact, pen))
  return [...rules, ...report.liveTask.decisions.map((each) => decisionLine(each, report, pen))]
}
