// Where in git an edit may be: commits, stashes and other branches.
import type { Change } from '../../shared/work'
import { readObjects } from './contents'
import { type Expected, isFound, matchOf } from './edit-match'
import { type Git, gitText } from './git'

export interface Revision {
  commit: string
  subject: string
  /** When it was committed, and when it was first written, which a rebase or an amendment leaves alone. */
  at: number
  writtenAt: number
  /** How many newer commits were listed with it. It orders those of the same second. */
  depth: number
}

/** One commit's change to one file. `before` and `after` are object ids, all zeros for no file. */
export interface FileCommit extends Revision {
  before: string
  after: string
  /** A merge that made a version of its own. `before` is then its first parent's. */
  isMerge: boolean
}

const MOST_COMMITS = 2000
const MOST_STASHES = 10
const MOST_BRANCHES = 20
const BRANCHES = 'refs/heads/'

/** The log's clock may be ahead of the one that dated the commits. */
const CLOCK_SKEW_MS = 24 * 3_600_000

function logSince(since: number): string[] {
  const from = Math.max(0, Math.floor((Math.min(since, Date.now()) - CLOCK_SKEW_MS) / 1000))
  const format = ['--format=%H %ct %at %s', '-z', '--no-color', '--encoding=UTF-8']
  // `--ignore-missing` makes a branch with no commits an empty answer.
  return ['log', `--max-age=${from}`, `--max-count=${MOST_COMMITS}`, ...format, '--ignore-missing', 'HEAD']
}

function revisionOf(header: string, depth: number): Revision {
  const [commit = '', at, writtenAt, ...subject] = header.split(' ')
  return { commit, subject: subject.join(' '), at: Number(at) * 1000, writtenAt: Number(writtenAt) * 1000, depth }
}

/** The commits of HEAD since about a time, newest first. */
export const commitsSince = async (git: Git, since: number): Promise<Revision[]> =>
  (await gitText(git, [...logSince(since), '--'])).split('\0').filter(Boolean).map(revisionOf)

/** The commits of HEAD since about a time that changed each path, oldest first. */
export async function fileCommitsSince(git: Git, paths: string[], since: number): Promise<Map<string, FileCommit[]>> {
  const touches = new Map<string, FileCommit[]>()
  const plain = paths.filter((path) => !/[\r\n]/.test(path))
  if (plain.length === 0) return touches
  const changes = ['--raw', '-c', '--no-abbrev', '--no-renames', '--no-relative', '--stdin']
  const fields = (await gitText(git, [...logSince(since), ...changes], { input: `--\n${plain.join('\n')}\n` })).split(
    '\0',
  )
  let revision = revisionOf('', -1)
  for (let at = 0; at < fields.length; at++) {
    const field = (fields[at] ?? '').trim()
    // A colon and a mode for each parent, the new mode, and then the ids in the same order.
    const parents = /^:*/.exec(field)?.[0].length ?? 0
    if (parents > 0) {
      const ids = field.split(' ').slice(parents + 1, -1)
      const path = fields[++at] ?? ''
      if (!touches.has(path)) touches.set(path, [])
      touches.get(path)?.unshift({ ...revision, before: ids[0] ?? '', after: ids.at(-1) ?? '', isMerge: parents > 1 })
    } else if (field !== '') revision = revisionOf(field, revision.depth + 1)
  }
  return touches
}

type Place = NonNullable<Change['foundIn']>

interface Candidate {
  place: Place
  /** The revisions that hold its files. */
  revisions: string[]
}

const rowsOf = (output: string): string[][] => output.split('\n').map((line) => line.split(' '))
const isSince = (since: number, seconds = ''): boolean => seconds !== '' && (Number(seconds) + 1) * 1000 > since

async function stashesSince(git: Git, since: number): Promise<Candidate[]> {
  const options = ['--walk-reflogs', `--max-count=${MOST_STASHES}`, '--format=%ct %H %P', '--ignore-missing']
  // A stash keeps untracked files in its third parent.
  return rowsOf(await gitText(git, ['log', ...options, 'refs/stash', '--'])).flatMap(
    ([seconds, id = '', , , untracked], at): Candidate[] =>
      isSince(since, seconds)
        ? [{ place: { type: 'stash', name: `stash@{${at}}` }, revisions: untracked ? [id, untracked] : [id] }]
        : [],
  )
}

/** Stashes, and then other branches, that were written since a time. */
async function placesSince(git: Git, since: number): Promise<Candidate[]> {
  const format = '--format=%(committerdate:unix) %(objectname) %(refname) %(HEAD)'
  const refs = rowsOf(await gitText(git, ['for-each-ref', '--sort=-committerdate', format, BRANCHES, 'refs/stash']))
  const branches = refs
    .filter(([seconds, , name, current]) => name?.startsWith(BRANCHES) && current !== '*' && isSince(since, seconds))
    .slice(0, MOST_BRANCHES)
    .map(
      ([, id = '', name = '']): Candidate => ({
        place: { type: 'branch', name: name.slice(BRANCHES.length) },
        revisions: [id],
      }),
    )
  const hasStash = refs.some(([, , name]) => name === 'refs/stash')
  return hasStash ? [...(await stashesSince(git, since)), ...branches] : branches
}

/** For each edit that the tree lacks, the newest stash or else branch that has it. */
export async function findElsewhere(
  git: Git,
  lost: { path: string; expected: Expected }[],
): Promise<Map<string, Place>> {
  if (lost.length === 0) return new Map()
  const places = await placesSince(git, Math.min(...lost.map(({ expected }) => expected.last.at)))
  const revisions = places.flatMap(({ place, revisions: own }) =>
    place.type === 'stash' ? [...own, `${own[0]}^`] : own,
  )
  const objects = await readObjects(
    git,
    lost.flatMap(({ path }) => revisions.map((revision) => `${revision}:${path}`)),
  )
  return new Map(
    lost.flatMap(({ path, expected }) => {
      const found = places.find((each) => {
        const content = each.revisions.map((revision) => objects.get(`${revision}:${path}`)).find(Boolean)
        const match = matchOf(expected, content ?? null)
        // Where the log does not say what changed, any change that a stash holds is taken for it.
        const isStashed =
          each.place.type === 'stash' && content?.text !== objects.get(`${each.revisions[0]}^:${path}`)?.text
        return isFound(match) || (match === 'unknown' && isStashed)
      })
      return found ? [[path, found.place] as const] : []
    }),
  )
}

/** The files that differ between HEAD and what HEAD was at a time, as after a pull or a switch of branch. */
export async function pathsMovedSince(git: Git, at: number, scope: string): Promise<string[]> {
  const then = `HEAD@{${Math.floor(at / 1000)} +0000}`
  const args = ['diff-tree', '-r', '-z', '--name-only', '--no-renames', then, 'HEAD', '--', scope || '.']
  return (await gitText(git, args, { accept: [128] })).split('\0').filter(Boolean)
}
