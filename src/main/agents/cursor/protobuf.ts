const VARINT = 0
const BYTES = 2
const FIXED_LENGTHS: Record<number, number> = { 1: 8, 5: 4 }

/** Every value of a Protocol Buffers message's field of strings or bytes, as far as the message is sound. */
export function valuesOf(message: Buffer, field: number): Buffer[] {
  const values: Buffer[] = []
  let at = 0
  function varint(): number {
    let value = 0
    for (let scale = 1; at < message.length; scale *= 128) {
      const byte = message[at++] ?? 0
      value += (byte % 128) * scale
      if (byte < 128) break
    }
    return value
  }
  while (at < message.length) {
    const tag = varint()
    const type = tag % 8
    if (type === VARINT) varint()
    else {
      const length = type === BYTES ? varint() : FIXED_LENGTHS[type]
      if (length === undefined || !(at + length <= message.length)) break
      if (tag === field * 8 + BYTES) values.push(message.subarray(at, at + length))
      at += length
    }
  }
  return values
}
