import { isObject, NOTHING } from './decoder'
import { excessOf, parseJson, splitValues, trailingObject } from './json'
import { inMebibytes, LIMITS } from './limits'

const NEWLINE = 0x0a
const CLOSING_BRACE = 0x7d
/** A shorter record is parsed as soon as its start is looked at. */
const LONG_RECORD_BYTES = 640
const HEAD_BYTES = 400
/** How many of a record's first bytes are looked for again, as the start of another. */
const OPENING_BYTES = 12

interface RecordVisitor {
  record(value: Record<string, unknown>, line: number): void
  skipped(reason: string, line: number): void
  standIn?(head: string): string | null
  abridge?(line: string): string
}

/** Editors add byte-order marks, a power cut leaves runs of NUL between records, and a crash can lose a newline. */
const piecesOf = (line: string): string[] =>
  line
    .split(/\0+/)
    .map((piece) => piece.trim())
    .flatMap((piece) => {
      const values = piece.includes('}{') && !excessOf(piece) ? splitValues(piece) : []
      return values.length > 1 && isObject(parseJson(values[0] ?? '')) ? values : piece
    })
    .filter(Boolean)

/** Splits UTF-8 on the newline byte alone, and parses each line as a JSON object. */
export class LineSplitter {
  /** Bytes since the last newline that have not been given out as a record. */
  pendingBytes = 0
  private pending: Buffer[] = []

  constructor(
    private readonly visitor: RecordVisitor,
    /** The number of the line in hand. */
    public line: number,
  ) {}

  push(bytes: Buffer): void {
    let start = 0
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      if (this.pendingBytes === 0) this.takeLine(bytes, start, end)
      else this.endPendingLine(bytes.subarray(start, end))
      this.line++
      start = end + 1
    }
    if (start < bytes.length) this.hold(Buffer.from(bytes.subarray(start)))
  }

  /** At the end of the input. Returns false if the last line is unfinished, and so may still be being written. */
  finish(): boolean {
    if (this.pendingBytes === 0) return true
    if (this.pendingBytes > LIMITS.recordBytes) return false
    const rest = Buffer.concat(this.pending)
    // Saved with CR alone as the line end, the whole file has looked like one line.
    if (rest.includes('}\r{')) {
      this.dropPending()
      this.push(Buffer.from(rest.toString('latin1').replaceAll('\r', '\n'), 'latin1'))
      return this.finish()
    }
    const values = piecesOf(rest.toString()).map(parseJson)
    if (!values.every(isObject)) return false
    for (const value of values) this.visitor.record(value, this.line)
    this.dropPending()
    return true
  }

  dropPending(): void {
    this.pending = []
    this.pendingBytes = 0
  }

  private hold(bytes: Buffer): void {
    this.pendingBytes += bytes.length
    if (this.pendingBytes <= LIMITS.recordBytes) this.pending.push(bytes)
    else this.pending.length = 1
  }

  private endPendingLine(last: Buffer): void {
    this.hold(last)
    if (this.pendingBytes > LIMITS.recordBytes) {
      const type = /"type"\s*:\s*"([\w/-]{1,40})"/.exec(this.pending[0]?.toString('latin1', 0, 4096) ?? '')?.[1]
      this.visitor.skipped(`${type ?? 'a'} record over the limit of ${inMebibytes(LIMITS.recordBytes)}`, this.line)
    } else this.takeLine(Buffer.concat(this.pending), 0, this.pendingBytes)
    this.dropPending()
  }

  private standInFor(bytes: Buffer, start: number, end: number): string | null {
    if (end - start < LONG_RECORD_BYTES || bytes[end - 1] !== CLOSING_BRACE) return null
    const text = this.visitor.standIn?.(bytes.toString('latin1', start, start + HEAD_BYTES)) ?? null
    if (text === null) return null
    // A record that a crash tore off may have the next one on its line.
    const next = bytes.indexOf(bytes.subarray(start, start + OPENING_BYTES), start + 1)
    return next < 0 || next > end ? text : null
  }

  private takeLine(bytes: Buffer, start: number, end: number): void {
    const text = this.standInFor(bytes, start, end) ?? bytes.toString('utf8', start, end)
    const needed = this.visitor.abridge?.(text) ?? text
    if (needed === NOTHING) return
    const value = parseJson(needed)
    if (isObject(value)) this.visitor.record(value, this.line)
    else this.parseDamaged(text)
  }

  private parseDamaged(text: string): void {
    const excess = excessOf(text)
    if (excess) this.visitor.skipped(`record ${excess}`, this.line)
    else for (const piece of piecesOf(text)) this.salvage(piece)
  }

  private salvage(piece: string): void {
    const value = parseJson(piece)
    if (!isObject(value)) this.visitor.skipped(value === undefined ? 'not valid JSON' : 'not a JSON object', this.line)
    const whole = value === undefined ? trailingObject(piece) : value
    if (isObject(whole)) this.visitor.record(whole, this.line)
  }
}
