// A log is a tree whose last entry is the present leaf. An entry that does not hang from the one before starts a branch.
import type { Decoder } from '../../log-io/decoder'
import { fieldsOf, optionalString } from '../../log-io/fields'
import { fileState } from '../../log-io/files'
import { lineReader } from '../../log-io/line-log'

interface Entry {
  record: number
  /** For a tool's result. */
  callId?: string
}

/** Any entry may be referred to, which is too much for a decoder's state. Few are, so the log is read again for them. */
let latest: { key: string; entries: Map<unknown, Entry> } | undefined

function entriesOf(file: string): Map<unknown, Entry> {
  const entries = new Map<unknown, Entry>()
  const decoder: Decoder<null> = {
    start: () => null,
    decode(_, { id, message }, { source }) {
      if (typeof id !== 'string' || entries.has(id)) return
      entries.set(id, { record: source.record, callId: optionalString(fieldsOf(message).toolCallId) })
    },
  }
  Array.from(lineReader(file, decoder).read(null))
  return entries
}

/** An entry that comes before the given place. */
export function earlierEntry({ file, record }: { file: string; record: number }, id: unknown): Entry | undefined {
  const key = `${file}:${fileState(file)?.stamp}`
  if (latest?.key !== key) latest = { key, entries: entriesOf(file) }
  const entry = latest.entries.get(id)
  return entry && entry.record < record ? entry : undefined
}
