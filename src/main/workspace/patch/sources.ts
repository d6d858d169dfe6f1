// What a patch is made from: HEAD, the disk, and git's attributes and diffs.
import { lstat, readFile, readlink } from 'node:fs/promises'
import { inGroups, isAbsent } from '../contents'
import { gitText, runGit } from '../git'
import type { Checkout } from '../repository'
import type { Committed, Saved } from './format'

const DIFF = ['diff-index', '--patch', '--no-renames', '--no-ext-diff', '--no-textconv', '--no-color', '--unified=3']

export async function committedFiles(checkout: Checkout, paths: string[]): Promise<Map<string, Committed>> {
  const lines = await inGroups(paths, async (group) =>
    (await gitText(checkout, ['ls-tree', '-z', '--long', 'HEAD', '--', ...group])).split('\0'),
  )
  return new Map(
    lines.flatMap((line) => {
      const [, mode = '', id = '', size, path] = /^(\d+) blob (\w+) +(\d+)\t(.*)$/s.exec(line) ?? []
      return path ? [[path, { mode, id, size: Number(size) }]] : []
    }),
  )
}

/** Git's diff of each file against HEAD, by its first line. A file that became a link has two parts under one. */
export async function gitParts(checkout: Checkout, paths: string[]): Promise<Map<string, Buffer>> {
  const all = await inGroups(paths, async (group) => {
    const output = await runGit(checkout, [...DIFF, '--src-prefix=a/', '--dst-prefix=b/', 'HEAD', '--', ...group])
    const parts: Buffer[] = []
    for (let from = 0; from < output.length; ) {
      const to = output.indexOf('\ndiff --git ', from) + 1 || output.length
      parts.push(output.subarray(from, to))
      from = to
    }
    return parts
  })
  const byHeader = new Map<string, Buffer>()
  for (const part of all) {
    const header = part.toString('utf8', 0, part.indexOf(10) + 1)
    const first = byHeader.get(header)
    byHeader.set(header, first ? Buffer.concat([first, part]) : part)
  }
  return byHeader
}

/** 0 for a file that is not there. */
export const sizeOnDisk = (file: string): Promise<number> =>
  lstat(file).then(
    ({ size }) => size,
    () => 0,
  )

/** Null for a file that is not there. Rejects for one that cannot be read. */
export async function savedFile(file: string): Promise<Saved | null> {
  const stats = await lstat(file).catch((error: unknown) => {
    if (!isAbsent(error)) throw error
  })
  if (!stats) return null
  if (stats.isSymbolicLink()) return { mode: '120000', bytes: await readlink(file, 'buffer') }
  if (!stats.isFile()) throw new Error('not a file')
  return { mode: stats.mode & 0o100 ? '100755' : '100644', bytes: await readFile(file) }
}
