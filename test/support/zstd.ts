// Writes zstd frames whose blocks are stored or repeated, which needs no compressor.
import { zstdChecksum } from '../../src/main/log-io/xxhash'

const BLOCK_BYTES = 128 * 1024

function blockHeader(size, type, last) {
  const header = Buffer.alloc(3)
  header.writeUIntLE((size << 3) | (type << 1) | Number(last), 0, 3)
  return header
}

/** With a checksum and a window of 2 MiB, and no stated size, as DeepSeek Harness writes them. */
export function frame(content) {
  const bytes = Buffer.from(content)
  const pieces = [Buffer.from('28b52ffd0458', 'hex')]
  for (let at = 0; at === 0 || at < bytes.length; at += BLOCK_BYTES) {
    const block = bytes.subarray(at, at + BLOCK_BYTES)
    pieces.push(blockHeader(block.length, 0, at + BLOCK_BYTES >= bytes.length), block)
  }
  const checksum = Buffer.alloc(4)
  checksum.writeUInt32LE(zstdChecksum(bytes))
  return Buffer.concat([...pieces, checksum])
}

/** Four bytes for each 128 KiB of spaces. */
export function bombFrame(blocks, windowDescriptor = 0x38) {
  const block = (_, index) => Buffer.concat([blockHeader(BLOCK_BYTES, 1, index === blocks - 1), Buffer.from(' ')])
  return Buffer.concat([
    Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, windowDescriptor]),
    ...Array.from({ length: blocks }, block),
  ])
}
