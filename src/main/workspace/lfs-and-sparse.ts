// Files of which `git status` and git's objects do not tell the truth: overlooked, outside a sparse cone, or filtered.
import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { lstat } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { ProblemError } from '../../shared/problem'
import { type Content, inBatches, inGroups, readDisk } from './contents'
import type { RepositoryState } from './file-change'
import { gitText } from './git'
import { type Checkout, filtersOf } from './repository'

const LARGEST_HASHED = 64 * 2 ** 20
const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize (\d+)\n$/

const pointerIn = (content: Content | null | undefined): RegExpExecArray | null => POINTER.exec(content?.text ?? '')

/** Null for a file too large to hash each time git is asked. */
async function isObject(file: string, [, id, size]: RegExpExecArray): Promise<boolean | null> {
  const stats = await lstat(file).catch(() => null)
  if (!stats?.isFile() || stats.size !== Number(size)) return false
  if (stats.size > LARGEST_HASHED) return null
  const hash = createHash('sha256')
  return pipeline(createReadStream(file), hash).then(
    () => hash.digest('hex') === id,
    () => null,
  )
}

/** Git LFS commits a pointer, and keeps the content beside the repository if it has ever been here. */
async function resolved({ commonDir }: Checkout, content: Content): Promise<Content> {
  const id = pointerIn(content)?.[1]
  if (!id) return content
  const file = join(commonDir, 'lfs', 'objects', id.slice(0, 2), id.slice(2, 4), id)
  const { problem } = new ProblemError(
    'unreadable',
    null,
    'Git LFS keeps this file, and its content is not on this machine',
  )
  return (await readDisk(file)) ?? { text: null, problem }
}

/** Puts contents in place of pointers, and drops from the status the files that still are what their pointer names. */
async function withLfs(known: RepositoryState): Promise<RepositoryState> {
  const { checkout, objects, disk, status } = known
  const pointers = [...objects].filter(([, content]) => pointerIn(content))
  if (pointers.length === 0) return known
  const all = {
    ...known,
    objects: new Map(objects),
    disk: new Map(disk),
    status: { ...status, entries: new Map(status.entries) },
  }
  await inBatches(pointers, 8, async ([name, content]) => all.objects.set(name, await resolved(checkout, content)))
  await inBatches([...disk], 4, async ([path, content]) => {
    const pointer = pointerIn(objects.get(`HEAD:${path}`))
    if (!pointer || !content) return
    if (pointerIn(content)) all.disk.set(path, await resolved(checkout, content))
    else if (await isObject(`${checkout.folder}/${path}`, pointer)) {
      all.status.entries.delete(path)
      all.objects.set(`HEAD:${path}`, content)
    }
  })
  return all
}

/** The letter of `git ls-files -v` for each path: lower case for assume-unchanged, S for skip-worktree. */
async function flagsOf(checkout: Checkout, paths: string[]): Promise<Map<string, string>> {
  const lines = await inGroups(paths, async (group) =>
    (await gitText(checkout, ['ls-files', '-v', '-z', '--', ...group])).split('\0'),
  )
  return new Map(lines.map((line) => [line.slice(2), line.charAt(0)]))
}

/** Corrects what is known of the edited `paths`. */
export async function withHiddenState(read: RepositoryState, paths: string[]): Promise<RepositoryState> {
  const known = await withLfs(read)
  const { checkout, objects, status } = known
  const differing = paths.filter(
    (path) => objects.has(`HEAD:${path}`) && objects.get(`HEAD:${path}`)?.text !== known.disk.get(path)?.text,
  )
  const drivers = checkout.filters.filter((name) => name !== 'lfs')
  const [flags, filters] = await Promise.all([
    flagsOf(
      checkout,
      differing.filter((path) => !status.entries.has(path)),
    ),
    filtersOf(checkout, drivers.length > 0 ? differing : []),
  ])
  const filtered = new Set(differing.filter((path) => drivers.includes(filters.get(path) ?? '')))
  const [disk, overlooked] = [new Map(known.disk), new Set<string>()]
  for (const [path, flag] of flags) {
    // Outside a sparse cone there is no file, and what is committed stands for it.
    if (/s/i.test(flag) && !disk.get(path)) disk.set(path, objects.get(`HEAD:${path}`) ?? null)
    else if (/[a-zS]/.test(flag)) overlooked.add(path)
  }
  return { ...known, disk, overlooked, filtered }
}
