// An agent's format has moved on, and Carryover's reader has not.

/** An agent with sessions that cannot be read, or only in part, so that the list may miss tasks or misjudge them. */
export interface Drift {
  agent: string
  name: string
  /** The newest version that wrote one of them. Null if none says. */
  version: string | null
}

/** A type of record that no reader knows. It holds names from the format alone, and none of the person's text. */
export interface UnknownType {
  type: string
  fields: string[]
  count: number
}

/** All that was not understood in one agent's logs, in names and numbers alone. */
export interface Unknowns {
  /** Of the logs in which it was met. */
  versions: string[]
  /** Logs and stores that were refused. `names` are the tables, columns or fields that were found in them. */
  formats: { number: number | null; names: string[]; count: number }[]
  /** The agent's own words for endings. */
  endings: string[]
  records: UnknownType[]
}
