// The text of files, from the disk and from git's objects.
import { lstat, readFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { errorCode, type Problem, ProblemError, toProblem } from '../../shared/problem'
import { type Git, gitText, runGit } from './git'

/** Where there is no such file, null stands for the whole of this. */
export interface Content {
  /** With LF line ends. Null for what is binary, too large or no regular file. */
  text: string | null
  /** Why a file that may well be text was not read. */
  problem?: Problem
}

export const LARGEST_FILE = 4 * 2 ** 20
const LARGEST_BATCH = 48 * 2 ** 20
/** Windows allows a command line 32,000 characters. */
const PATHS_PER_PROCESS = 100

function decode(bytes: Buffer): Content {
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe
  if (!isUtf16 && bytes.subarray(0, 8000).includes(0)) return { text: null }
  return { text: bytes.toString(isUtf16 ? 'utf16le' : 'utf8').replaceAll('\r\n', '\n') }
}

export const isAbsent = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '')

export async function readDisk(file: string, largest = LARGEST_FILE): Promise<Content | null> {
  try {
    const stats = await lstat(file)
    if (!stats.isFile()) return { text: null }
    if (stats.size > largest) throw new ProblemError('too-large', file, 'the file is too large to compare')
    return decode(await readFile(file))
  } catch (error) {
    return isAbsent(error) ? null : { text: null, problem: toProblem(error, file) }
  }
}

/** When a file last changed. For one that is gone, when the nearest folder above it did. */
export async function changedAt(file: string): Promise<number> {
  try {
    return (await lstat(file)).mtimeMs
  } catch (error) {
    return isAbsent(error) && dirname(file) !== file ? changedAt(dirname(file)) : 0
  }
}

function splitBatch(output: Buffer): Map<string, Content> {
  const contents = new Map<string, Content>()
  for (let at = 0, end = output.indexOf(10); end >= 0; end = output.indexOf(10, at)) {
    const [id = '', , size] = output.toString('latin1', at, end).split(' ')
    at = size === undefined ? end + 1 : end + Number(size) + 2
    if (size !== undefined) contents.set(id, decode(output.subarray(end + 1, at - 1)))
  }
  return contents
}

/** Looks up names such as `HEAD:src/a.js`, or object ids, with two processes in all. What git lacks is left out. */
export async function readObjects(git: Git, wanted: string[]): Promise<Map<string, Content>> {
  const names = [...new Set(wanted)].filter((name) => !/[\r\n]/.test(name))
  if (names.length === 0) return new Map()
  // In a partial clone git gives up at the first object that it may not fetch. What it said until then stands.
  const listing = await gitText(git, ['cat-file', '--batch-check'], { input: `${names.join('\n')}\n`, accept: [128] })
  const lines = listing.split('\n')
  const found = names.flatMap((name, at) => {
    const [, id, type, size] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(lines[at] ?? '') ?? []
    return id ? [{ name, id, size: type === 'blob' ? Number(size) : Infinity }] : []
  })
  const ids = new Set<string>()
  let total = 0
  for (const { id, size } of found) {
    if (ids.has(id) || size > LARGEST_FILE || total + size > LARGEST_BATCH) continue
    ids.add(id)
    total += size
  }
  const input = `${[...ids].join('\n')}\n`
  const contents = ids.size > 0 ? splitBatch(await runGit(git, ['cat-file', '--batch'], { input })) : undefined
  return new Map(found.map(({ name, id }) => [name, contents?.get(id) ?? { text: null }]))
}

/** Maps over `items` a few at a time, so that neither open files nor processes pile up. */
export async function inBatches<T, R>(items: T[], size: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = []
  for (let at = 0; at < items.length; at += size)
    results.push(...(await Promise.all(items.slice(at, at + size).map(work))))
  return results
}

/** Asks git about paths in groups that fit on a command line. */
export async function inGroups<T>(paths: string[], ask: (group: string[]) => Promise<T[]>): Promise<T[]> {
  const groups = Array.from({ length: Math.ceil(paths.length / PATHS_PER_PROCESS) }, (_none, at) =>
    paths.slice(at * PATHS_PER_PROCESS, (at + 1) * PATHS_PER_PROCESS),
  )
  return (await inBatches(groups, 4, ask)).flat()
}
