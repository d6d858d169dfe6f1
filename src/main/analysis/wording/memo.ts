import { LRUCache } from 'lru-cache'

const MOST_REMEMBERED = 5000
const LONGEST_KEY = 1000

/** Rules are read again at every message and compaction, and words recur in every summary. */
export function memo<Value extends object | string>(compute: (text: string) => Value): (text: string) => Value {
  const known = new LRUCache<string, Value>({ max: MOST_REMEMBERED, memoMethod: (text) => compute(text) })
  // The key is a copy, since a slice would keep alive the whole text that it was cut from.
  return (text) => (text.length > LONGEST_KEY ? compute(text) : (known.get(text) ?? known.memo(` ${text}`.slice(1))))
}
