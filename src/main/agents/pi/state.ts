export interface State {
  /** Reading began in the log's tail, where record numbers mean nothing. */
  midway: boolean
  /** The id of the last entry. The oldest logs have no ids. */
  leaf: string | null
  /** When the open turn last made progress. Null between turns. */
  workedAt: number | null
  model: string
}

export const startState = (midway: boolean): State => ({ midway, leaf: null, workedAt: null, model: '' })
