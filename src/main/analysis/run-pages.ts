// A long task runs thousands of commands, which would be most of its saved state if each named its fields and its file.
import type { Source } from '../../shared/source'
import type { CheckKind, Outcome } from '../../shared/work'
import type { Moment } from './edits'

export interface Run extends Moment {
  command: string
  outcome: Outcome
  /** Where the line's checks went otherwise than the line. */
  checkOutcome?: Outcome
  check: CheckKind | null
  /** For checks: when the result came, or else when the call was made. */
  endedAt?: number
  source: Source
}

/** A `row` or `checkOutcome` of 0 is none, and an empty `file` is that of the run before. */
export type RunPage = [
  at: number,
  order: number,
  command: string,
  outcome: Outcome,
  check: CheckKind | null,
  took: number,
  file: string,
  record: number,
  row: number,
  checkOutcome: Outcome | 0,
][]

export function packRuns(runs: Run[]): RunPage {
  return runs.map(({ at, order, command, outcome, checkOutcome, check, endedAt = at, source }, index) => {
    const file = source.file === runs[index - 1]?.source.file ? '' : source.file
    return [at, order, command, outcome, check, endedAt - at, file, source.record, source.row ?? 0, checkOutcome ?? 0]
  })
}

export function unpackRuns(pages: RunPage[]): Run[] {
  const runs: Run[] = []
  let file = ''
  for (const page of pages) {
    for (const packed of page) {
      // By index, since destructuring a list is slow in code that runs once.
      const { 0: at, 1: order, 2: command, 3: outcome, 4: check, 5: took, 7: record, 8: row } = packed
      file = packed[6] || file
      const source = row ? { file, record, row } : { file, record }
      runs.push({
        at,
        order,
        command,
        outcome,
        checkOutcome: packed[9] || undefined,
        check,
        endedAt: check ? at + took : undefined,
        source,
      })
    }
  }
  return runs
}
