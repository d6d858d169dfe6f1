type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be'

/** Windows PowerShell and Notepad save UTF-16, always with a byte-order mark. */
export function encodingOf(start: Uint8Array): Encoding {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le'
  return start[0] === 0xfe && start[1] === 0xff ? 'utf-16be' : 'utf-8'
}

/** Without its byte-order mark. */
export const decodeText = (bytes: Buffer): string => new TextDecoder(encodingOf(bytes)).decode(bytes)
