import { readdir, readFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { ProblemError } from '../../shared/problem'
import type { Change, Repository } from '../../shared/work'
import { type Git, gitText } from './git'

/** A working tree. Git runs at its root, so every path that git gives or takes is relative to that. */
export interface Checkout extends Git {
  gitDir: string
  commonDir: string
  /** The folder that it was opened at, relative to the root: empty, or ending in a slash. */
  prefix: string
}

export interface StatusEntry {
  path: string
  kind: Change['kind']
  renamedFrom: string | null
  untracked: boolean
}

/** A file's path, after its old one if it was moved. */
export const namesOf = ({ path, renamedFrom }: Pick<StatusEntry, 'path' | 'renamedFrom'>): string[] =>
  renamedFrom ? [renamedFrom, path] : [path]

export interface Status {
  branch: string | null
  head: string | null
  entries: Map<string, StatusEntry>
}

export async function openCheckout(folder: string, signal: AbortSignal): Promise<Checkout> {
  const git = { folder, filters: [], signal }
  const [places, keys] = await Promise.all([
    gitText(git, ['rev-parse', '--show-toplevel', '--absolute-git-dir', '--git-common-dir', '--show-prefix']),
    gitText(git, ['config', '--list', '--name-only', '-z']),
  ])
  const [root = '', gitDir = '', commonDir = '', prefix = ''] = places.split('\n')
  const filters = [...new Set(keys.split('\0').flatMap((key) => /^filter\.(.*)\.[^.]+$/s.exec(key)?.[1] ?? []))]
  if (filters.some((name) => name.includes('='))) {
    throw new ProblemError('git-failed', folder, 'its git config names a filter that cannot be switched off')
  }
  return { folder: root, filters, signal, gitDir, commonDir: resolve(root, prefix, commonDir), prefix }
}

/** How many fields come before the path in each type of line of porcelain version 2. */
const FIELDS: Record<string, number> = { '1': 8, '2': 9, u: 10, '?': 1 }

function kindOf(type: string, state: string): Change['kind'] {
  if (type === '?') return 'added'
  if (type === 'u') return 'modified'
  if (state.includes('D')) return 'deleted'
  return state.includes('R') ? 'renamed' : /[AC]/.test(state) ? 'added' : 'modified'
}

function parseStatus(output: string): Status {
  const status: Status = { branch: null, head: null, entries: new Map() }
  const lines = output.split('\0')
  for (let at = 0; at < lines.length; at++) {
    const fields = (lines[at] ?? '').split(' ')
    const [type = '', state = '', value = ''] = fields
    if (type === '#' && state === 'branch.oid' && value !== '(initial)') status.head = value
    if (type === '#' && state === 'branch.head' && value !== '(detached)') status.branch = value
    if (!FIELDS[type]) continue
    const path = fields.slice(FIELDS[type]).join(' ').replace(/\/$/, '')
    const origin = type === '2' ? (lines[++at] ?? null) : null
    // A file that was taken out of the index is listed twice, as deleted and as untracked.
    const kind = status.entries.has(path) ? 'modified' : kindOf(type, state)
    status.entries.set(path, { path, kind, renamedFrom: kind === 'renamed' ? origin : null, untracked: type === '?' })
  }
  return status
}

export async function readStatus(checkout: Checkout, scope: string): Promise<Status> {
  // Looking into a submodule would start a second git under that repository's own config.
  const options = ['--untracked-files=all', '--ignore-submodules=dirty', '--find-renames', '--no-ahead-behind']
  return parseStatus(
    await gitText(checkout, ['status', '--porcelain=v2', '-z', '--branch', ...options, '--', scope || '.']),
  )
}

/** The content filter of each path that has one. Git stores such a file in another form, encrypted or as a pointer. */
export async function filtersOf(checkout: Checkout, paths: string[]): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map()
  const said = await gitText(checkout, ['check-attr', '-z', '--stdin', 'filter'], { input: `${paths.join('\0')}\0` })
  const fields = said.split('\0')
  const named = paths.map((path, at) => [path, fields[at * 3 + 2] ?? ''] as const)
  return new Map(named.filter(([, name]) => name !== 'unspecified' && name !== 'unset'))
}

const OPERATION_MARKS: [file: string, operation: Repository['operation']][] = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
  ['BISECT_LOG', 'bisect'],
]

export async function describeRepository(
  { gitDir }: Checkout,
  { branch: checkedOut, head }: Status,
  recorded: { branch?: string; head?: string },
): Promise<Repository> {
  const names = await readdir(gitDir)
  const [mark = '', operation = null] = OPERATION_MARKS.find(([file]) => names.includes(file)) ?? []
  const rebased = operation === 'rebase' ? await readFile(join(gitDir, mark, 'head-name'), 'utf8').catch(() => '') : ''
  const branch = checkedOut ?? /^refs\/heads\/(.+)/.exec(rebased)?.[1] ?? null
  return {
    problem: null,
    branch,
    head,
    // Agents write `HEAD` for the branch when there is none.
    previousBranch:
      recorded.branch && recorded.branch !== 'HEAD' && recorded.branch !== branch ? recorded.branch : null,
    previousHead: recorded.head && !head?.startsWith(recorded.head) ? recorded.head : null,
    operation,
    moreUnclaimed: 0,
    standIn: null,
  }
}
