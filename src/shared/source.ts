/** A record in a log: a line of a JSONL file, or an element of a JSON list or a table. Counted from 1. */
export interface Place {
  file: string
  record: number
}

export interface Source extends Place {
  /** The conversation row that shows it, counted from 1 over visible rows. Notices and subagents have none. */
  row?: number
  /** In a note, for a record of an earlier session of the chain: that task, and the row in its conversation. */
  session?: { id: string; row?: number }
}
