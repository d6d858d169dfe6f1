// What a log shows of commits, pushes and a pull request. It needs no git, so a row of the task list can use it.
import type { Source } from '../../shared/source'
import type { Delivery } from '../../shared/work'
import { maskSecrets } from '../secrets'
import { type GitCall, gitCalls } from '../shell'
import type { Step, StepOf } from './step'
import { oneLine } from './text'

export interface LoggedCommit {
  /** Null where git printed none, as with `--quiet`. */
  hash: string | null
  branch: string | null
  subject: string
  pushed: boolean
  at: number
  source: Source
}

export interface LoggedDelivery extends Pick<Delivery, 'failedPush' | 'pullRequest'> {
  /** The latest ones, oldest first. */
  commits: LoggedCommit[]
  /** The last push that went through. */
  push: Source | null
}

export const NO_DELIVERY: LoggedDelivery = { commits: [], push: null, failedPush: null, pullRequest: null }

const MOST_COMMITS = 50
const LONGEST_SUBJECT = 200
const MAY_DELIVER = /\b(?:commit|push|cherry-pick|revert|[pm]r create)\b/
const DELIVERS = /^(?:git (?:commit|push|cherry-pick|revert)|gh pr|glab mr)$/
const MAKES_PULL_REQUEST = /create_?(?:pull|merge)_?request$/i
const PULL_REQUEST = /https?:\/\/[\w.:/~-]+\/(?:pull|pulls|merge_requests|pull-requests)\/\d+/g
/** `[main (root-commit) 1a2b3c4] Subject` */
const COMMITTED = /^\[(\S+|detached HEAD)(?: \([^)\n]+\))? ([0-9a-f]{7,40})\] (.*)/gm
const FILES_CHANGED = /^ ?\d+ files? changed/m
/** `1a2b3c4..5d6e7f8  main -> main`. A fetch prints the same, but under `From` instead of `To`. */
const REF_MOVED = /^ ?[ +*] +(?:\[new branch\]|[0-9a-f]+\.{2,3}[0-9a-f]+) +(\S+) -> /gm
const PUSH_REFUSED = /^(?:error: failed to push|fatal: | ! \[(?:remote )?rejected\])/m

type Result = StepOf<'result'>

function withCommits(known: LoggedDelivery, calls: GitCall[], result: Result): LoggedDelivery {
  const making = calls.filter(
    ({ name, args }) => /^git (?:commit|cherry-pick|revert)$/.test(name) && !isRehearsal(args),
  )
  const last = making.at(-1)
  if (!last) return known
  const commit = (branch: string | null, hash: string | null, subject: string): LoggedCommit => ({
    hash: hash && oneLine(hash, 40),
    branch: branch && oneLine(branch, LONGEST_SUBJECT),
    subject: oneLine(maskSecrets(subject).text, LONGEST_SUBJECT),
    pushed: false,
    at: result.at ?? 0,
    source: result.callSource,
  })
  const made = [...result.output.matchAll(COMMITTED)].map(([, branch = '', hash = '', subject = '']) =>
    commit(branch.includes(' ') ? null : branch, hash, subject),
  )
  const succeeded = (result.outcome === 'passed' && last.decides) || FILES_CHANGED.test(result.output)
  if (made.length === 0 && last.name === 'git commit' && succeeded)
    made.push(commit(null, null, last.message.split('\n', 1)[0] ?? ''))
  const [first] = made
  if (!first) return known
  const previous = known.commits.at(-1)
  const amends =
    making[0]?.args.includes('--amend') && (!first.branch || !previous?.branch || first.branch === previous.branch)
  if (amends) first.subject ||= previous?.subject ?? ''
  return { ...known, commits: [...known.commits.slice(0, amends ? -1 : undefined), ...made].slice(-MOST_COMMITS) }
}

const isRehearsal = (args: string[]): boolean => args.includes('--dry-run') || args.includes('--help')

function withPush(known: LoggedDelivery, calls: GitCall[], { output, outcome, callSource }: Result): LoggedDelivery {
  const push = calls.findLast(
    ({ name, args }) =>
      name === 'git push' && !isRehearsal(args) && !args.some((arg) => /^(?:-[dn]|--delete|--tags|:.+)$/.test(arg)),
  )
  if (!push) return known
  const reports = output.split(/^(?=To |From )/m).filter((part) => !part.startsWith('From '))
  const moved = reports.flatMap((part) => [...part.matchAll(REF_MOVED)].map(([, branch = '']) => branch))
  if (moved.length === 0 && !/^Everything up-to-date/m.test(output) && !(outcome === 'passed' && push.decides)) {
    // A push after a step that failed never ran, and the complaint is that step's.
    const isOwn =
      /failed to push|rejected\]/.test(output) || calls[0] === push || known.commits.at(-1)?.source === callSource
    return isOwn && PUSH_REFUSED.test(output) ? { ...known, failedPush: callSource } : known
  }
  const named = push.args.filter((arg) => !arg.startsWith('-')).slice(1)
  const sent = moved.length > 0 ? moved : named.map((ref) => ref.replace(/^\+|:.*/g, ''))
  const current = known.commits.at(-1)?.branch
  const isSent = ({ branch }: LoggedCommit): boolean =>
    branch === null || sent.includes(branch) || (branch === current && (sent.length === 0 || sent.includes('HEAD')))
  // In `git push && git commit`, the commit comes too late.
  const isLater = ({ source }: LoggedCommit): boolean =>
    source === callSource && calls.findLastIndex(({ name }) => name === 'git commit') > calls.indexOf(push)
  const commits = known.commits.map((each) => (isSent(each) && !isLater(each) ? { ...each, pushed: true } : each))
  return { ...known, commits, push: callSource, failedPush: null }
}

function withPullRequest(known: LoggedDelivery, url: string | undefined, source: Source): LoggedDelivery {
  return !url || url === known.pullRequest?.url ? known : { ...known, pullRequest: { url: oneLine(url, 300), source } }
}

function afterCommand(known: LoggedDelivery, command: string, result: Result): LoggedDelivery {
  if (!MAY_DELIVER.test(command)) return known
  const calls = gitCalls(command)
  const pushed = withPush(withCommits(known, calls, result), calls, result)
  if (!calls.some(({ name, args }) => /^(?:gh pr|glab mr)$/.test(name) && args[0] === 'create')) return pushed
  // The tools print the address on a line of its own. One inside a line comes from a description or a listing.
  const lines = result.output.split('\n').map((line) => line.trim())
  const url = lines.findLast((line) => line.match(PULL_REQUEST)?.[0] === line)
  return withPullRequest(pushed, url, result.callSource)
}

/** Whether the output may tell of a commit, a push or a pull request. */
export const mayDeliver = ({ action, tool }: Result): boolean =>
  action.type === 'command'
    ? MAY_DELIVER.test(action.command) && gitCalls(action.command).some(({ name }) => DELIVERS.test(name))
    : MAKES_PULL_REQUEST.test(tool)

export function foldDelivery(known: LoggedDelivery, step: Step): LoggedDelivery {
  if (step.kind === 'session') return withPullRequest(known, step.info.pullRequest, step.source)
  if (step.kind !== 'result' || step.neverRan) return known
  if (step.action.type === 'command') return afterCommand(known, step.action.command, step)
  if (step.outcome !== 'passed' || !MAKES_PULL_REQUEST.test(step.tool)) return known
  const pages = step.output.match(PULL_REQUEST)?.filter((url) => !url.includes('/repos/'))
  return withPullRequest(known, pages?.[0], step.callSource)
}

/** Joins a subagent's with its parent's, whose word counts more. */
export const joinDelivery = (main: LoggedDelivery, side: LoggedDelivery): LoggedDelivery => ({
  commits: [...main.commits, ...side.commits].sort((one, other) => one.at - other.at).slice(-MOST_COMMITS),
  push: main.push ?? side.push,
  failedPush: main.failedPush ?? (main.push ? null : side.failedPush),
  pullRequest: main.pullRequest ?? side.pullRequest,
})
