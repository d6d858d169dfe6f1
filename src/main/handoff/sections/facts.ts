import type { Fact, FactKind } from '../../../shared/facts'
import type { Heading, LineTag } from '../../../shared/note'
import type { TaskReport } from '../../../shared/task'
import type { Formatter } from '../formatter'
import { type Line, line, RANK } from '../line'

const LONGEST_CONTEXT = 160
const LONGEST_NAME = 1000

/** The facts that stand in a note as a line each. The others are part of a quote. */
type LineKind = 'rule' | 'side-effect' | 'error' | 'failing-test'
type FactOf<Kind extends FactKind> = Fact & { kind: Kind }

const PLACES: Record<LineKind, [Heading, rank: number]> = {
  rule: ['constraints', RANK.essential],
  'side-effect': ['changes', RANK.important],
  error: ['findings', RANK.important],
  'failing-test': ['verification', RANK.essential],
}

export function factsOf<Kind extends FactKind>(report: TaskReport, ...kinds: Kind[]): FactOf<Kind>[] {
  return report.facts.filter((fact): fact is FactOf<Kind> => kinds.some((kind) => kind === fact.kind))
}

function describe(fact: FactOf<LineKind>, formatter: Formatter): string {
  const { say } = formatter
  const location = fact.location && !fact.text.includes(fact.location) ? formatter.code(fact.location) : null
  switch (fact.kind) {
    case 'rule':
      return formatter.quote(fact.text)
    case 'side-effect':
      return say.labelled(say.changes.sideEffect, formatter.code(fact.text))
    case 'error':
      return say.findings.error(
        formatter.code(fact.text),
        location,
        fact.context && formatter.code(fact.context, LONGEST_CONTEXT),
      )
    case 'failing-test':
      return say.verification.failingTest(formatter.code(fact.text, LONGEST_NAME), location)
  }
}

export function factLine(fact: FactOf<LineKind>, formatter: Formatter): Line {
  const [heading, rank] = PLACES[fact.kind]
  const tags: LineTag[] = fact.lost ? ['lost'] : []
  if (fact.kind === 'failing-test') tags.push('failed')
  if (!fact.confirmed) tags.push('to-confirm')
  return line(heading, fact.id, describe(fact, formatter), {
    tags,
    source: fact.source,
    rank: fact.confirmed ? rank : rank + RANK.important,
  })
}
