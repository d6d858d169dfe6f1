const MOST_REMEMBERED = 5000
const LONGEST_KEY = 1000

/** Rules are read again at every message and compaction, and words recur in every summary. */
export function memo<Value extends object | string>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>()
  return (text) => {
    if (text.length > LONGEST_KEY) return compute(text)
    let value = known.get(text)
    if (value === undefined) {
      if (known.size >= MOST_REMEMBERED) known.clear()
      // A copy, since a slice would keep alive the whole text that it was cut from.
      const key = ` ${text}`.slice(1)
      value = compute(key)
      known.set(key, value)
    }
    return value
  }
}
