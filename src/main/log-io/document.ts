import { readFileSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { type Problem, ProblemError, throwProblem, toProblem } from '../../shared/problem'
import type { Log } from '../model/log'
import { EventSink } from './decoder'
import { decodeText } from './encoding'
import { excessOf, parseJson, salvageJson, withoutTrailingCommas } from './json'
import { LIMITS, tooLarge } from './limits'

interface JsonDocument {
  value: unknown
  /** The file was cut off, and `value` holds its whole elements. */
  deferred?: Problem
}

/** A power cut leaves NUL where the end of a file was to be. */
function withoutPadding(text: string): string {
  let end = text.length
  while (text.charCodeAt(end - 1) === 0) end--
  return text.slice(0, end)
}

/** A file's text, whatever its byte-order mark. Null if there is no such file. */
export function readText(file: string): string | null {
  try {
    const stat = statSync(file)
    if (!stat.isFile()) throw new ProblemError('unreadable', file, 'it is not a regular file')
    if (stat.size > LIMITS.documentBytes) throw tooLarge(file, 'the file', LIMITS.documentBytes)
    return withoutPadding(decodeText(readFileSync(file)))
  } catch (error) {
    const problem = toProblem(error, file)
    return problem.code === 'not-found' ? null : throwProblem(problem)
  }
}

/** A whole-file JSON document. Null if the file is absent or empty. */
export function readDocument(file: string): JsonDocument | null {
  let text = ''
  // Agents save in place, so a first read can meet half a file.
  for (let attempt = 0; attempt < 2; attempt++) {
    text = readText(file) ?? ''
    if (text.trim() === '') continue
    const value = parseJson(text)
    if (value !== undefined) return { value }
  }
  if (text.trim() === '') return null
  const excess = excessOf(text)
  if (excess) throw new ProblemError('too-large', file, `it is ${excess}`)
  const mended = withoutTrailingCommas(text)
  const whole = mended.length < text.length ? parseJson(mended) : undefined
  if (whole !== undefined) return { value: whole }
  // What follows a hole of NUL cannot be joined to what came before it.
  const [sound = ''] = text.split('\0', 1)
  const value = salvageJson(sound)
  if (value === undefined) throw new ProblemError('damaged', file, 'it is not valid JSON')
  return {
    value,
    deferred: new ProblemError('half-written', file, 'it is cut off; its whole records were read').problem,
  }
}

/** For a side file that a log can do without. With a sink, one that cannot be read counts as skipped. */
export function readOptionalJson(file: string, sink?: EventSink): unknown {
  try {
    return readDocument(file)?.value
  } catch {
    sink?.enter(file, 1)
    sink?.skip(`${basename(file)} could not be read`)
    return undefined
  }
}

/** The reading half of a log that its agent rewrites, and that is therefore always read from the start. */
export function wholeReader(decode: (sink: EventSink) => Problem | undefined): Pick<Log, 'continues' | 'read'> {
  return {
    continues: () => false,
    *read() {
      const sink = new EventSink()
      const deferred = decode(sink)
      yield { events: sink.take(), cursor: () => null, deferred }
    },
  }
}
