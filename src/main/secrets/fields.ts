import { type MaskedSecret, maskInto } from './mask'

/** Fields by which things are found again. All others are masked, so a new field is safe without a thought. */
const ADDRESSES = new Set(
  'kind type id source path movedTo renamedFrom reads pruned workspace cwd sessionId parentId lineage hints'.split(' '),
)

function walk(value: unknown, masked: MaskedSecret[]): unknown {
  if (typeof value === 'string') return maskInto(masked, value)
  if (typeof value !== 'object' || value === null) return value
  const fields = value as Record<string, unknown>
  let copy: Record<string, unknown> | undefined
  for (const key of Object.keys(fields)) {
    if (ADDRESSES.has(key)) continue
    const safe = walk(fields[key], masked)
    if (Object.is(safe, fields[key])) continue
    copy ??= Object.assign<object, Record<string, unknown>>(Array.isArray(value) ? [] : {}, fields)
    copy[key] = safe
  }
  return copy ?? value
}

/** Masks all the text in plain data, and adds what it masks to `masked`. Data with no secret comes back itself. */
export const maskFields = <T>(value: T, masked: MaskedSecret[] = []): T => walk(value, masked) as T
