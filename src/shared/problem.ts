export type ProblemCode =
  | 'no-permission'
  | 'not-found'
  | 'unreadable'
  | 'damaged'
  | 'half-written'
  | 'too-large'
  | 'unknown-version'
  | 'folder-gone'
  | 'folder-unreachable'
  | 'no-workspace'
  | 'not-a-repository'
  | 'git-missing'
  | 'git-failed'
  | 'no-such-task'
  | 'not-listed'
  | 'ambiguous-task'
  | 'still-running'
  | 'maybe-running'
  | 'not-installed'
  | 'no-terminal'
  | 'cannot-save'
  | 'newer-data'
  | 'watch-failed'
  | 'bad-request'
  | 'internal'

/** Ordinary trouble, as data. The window translates `code`; `message` is an English sentence with file and cause. */
export interface Problem {
  code: ProblemCode
  file: string | null
  message: string
  /** With `unknown-version`: what was seen of the format. */
  format?: FormatSeen
}

export interface FormatSeen {
  /** The agent's own version. */
  version?: string
  /** The number that the store gives its format. */
  number?: number
  /** Tables, columns, fields or file extensions that were found. */
  names?: string[]
}

export class ProblemError extends Error {
  readonly problem: Problem

  constructor(code: ProblemCode, file: string | null, cause: string, format?: FormatSeen) {
    super(file ? `${file}: ${cause}` : cause)
    this.problem = { code, file, message: this.message, ...(format && { format }) }
  }
}

/** Says that a file, folder or database holds sessions in a form that we cannot read. Throw it, or report its `problem`. */
export const unknownFormat = (file: string, cause: string, seen: FormatSeen = {}): ProblemError =>
  new ProblemError('unknown-version', file, cause, seen)

const SYSTEM_ERRORS: Record<string, [ProblemCode, string]> = {
  EACCES: ['no-permission', 'permission denied'],
  EPERM: ['no-permission', 'permission denied'],
  ENOENT: ['not-found', 'no such file or folder'],
  ENOTDIR: ['not-found', 'no such file or folder'],
  EISDIR: ['unreadable', 'it is a folder, not a file'],
  ENOSPC: ['cannot-save', 'the disk is full'],
  EROFS: ['cannot-save', 'the disk is read-only'],
}

export function errorCode(error: unknown): string | null {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : null
}

/** Describes anything thrown while working on `file`. */
export function toProblem(error: unknown, file: string | null = null): Problem {
  if (error instanceof ProblemError) return error.problem
  const cause = error instanceof Error ? error.message : String(error)
  const [code, said] = SYSTEM_ERRORS[errorCode(error) ?? ''] ?? [file ? 'unreadable' : 'internal', cause]
  return new ProblemError(code, file, file ? said : cause).problem
}

export function throwProblem({ code, file, message, format }: Problem): never {
  const prefix = `${file}: `
  throw new ProblemError(
    code,
    file,
    file && message.startsWith(prefix) ? message.slice(prefix.length) : message,
    format,
  )
}
