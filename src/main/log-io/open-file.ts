export interface Chunk {
  /** UTF-8. Valid only until the next chunk is asked for. */
  bytes: Buffer
  /** The file offset just after it, or null where the file cannot be entered. */
  end: number | null
  /** The file goes on with something unfinished. */
  torn?: boolean
  /** Damaged bytes were passed over just before it. */
  gap?: boolean
}

export interface OpenFile {
  path: string
  size: number
  inode: number
  bytesAt(offset: number, length: number, into?: Buffer): Buffer
  close(): void
}
