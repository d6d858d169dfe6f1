// XXH64 with seed 0, which zstd uses as its checksum and our decoder does not check. The packages for it start asynchronously.
const P1 = 0x9e3779b185ebca87n
const P2 = 0xc2b2ae3d27d4eb4fn
const P3 = 0x165667b19e3779f9n
const P4 = 0x85ebca77c2b2ae63n
const P5 = 0x27d4eb2f165667c5n

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value)
const rotate = (value: bigint, bits: bigint): bigint => wrap(value << bits) | (value >> (64n - bits))
const round = (sum: bigint, word: bigint): bigint => wrap(rotate(wrap(sum + wrap(word * P2)), 31n) * P1)

/** Typed arrays and literal shifts let the engine keep this loop in machine words. */
function hashStripes(bytes: Uint8Array, length: number): bigint {
  const words = new BigUint64Array(length / 8)
  new Uint8Array(words.buffer).set(bytes.subarray(0, length))
  const lanes = BigUint64Array.of(P1 + P2, P2, 0n, -P1)
  for (let index = 0; index < words.length; index++) {
    const sum = BigInt.asUintN(64, (lanes[index & 3] ?? 0n) + (words[index] ?? 0n) * 0xc2b2ae3d27d4eb4fn)
    lanes[index & 3] = BigInt.asUintN(64, (sum * 0x80000000n + (sum >> 33n)) * 0x9e3779b185ebca87n)
  }
  const [a = 0n, b = 0n, c = 0n, d = 0n] = lanes
  const joined = wrap(rotate(a, 1n) + rotate(b, 7n) + rotate(c, 12n) + rotate(d, 18n))
  return lanes.reduce((hash, lane) => wrap((hash ^ round(0n, lane)) * P1 + P4), joined)
}

/** The low 32 bits of the hash. */
export function zstdChecksum(bytes: Buffer): number {
  const { length } = bytes
  let at = length - (length % 32)
  let hash = wrap((at > 0 ? hashStripes(bytes, at) : P5) + BigInt(length))
  for (; at + 8 <= length; at += 8) hash = wrap(rotate(hash ^ round(0n, bytes.readBigUInt64LE(at)), 27n) * P1 + P4)
  for (; at + 4 <= length; at += 4) hash = wrap(rotate(hash ^ wrap(BigInt(bytes.readUInt32LE(at)) * P1), 23n) * P2 + P3)
  for (; at < length; at++) hash = wrap(rotate(hash ^ wrap(BigInt(bytes.readUInt8(at)) * P5), 11n) * P1)
  hash = wrap((hash ^ (hash >> 33n)) * P2)
  hash = wrap((hash ^ (hash >> 29n)) * P3)
  return Number(BigInt.asUintN(32, hash ^ (hash >> 32n)))
}
