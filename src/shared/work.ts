import type { Problem } from './problem'
import type { Source } from './source'

export type Outcome = 'passed' | 'failed' | 'unknown'
export type CheckKind = 'test' | 'build' | 'lint'
export type Verdict = 'present' | 'committed' | 'altered' | 'missing' | 'unclaimed' | 'unverified'

/** A failing test, or a compiler's or linter's error, in the tool's own words. */
export interface Failure {
  kind: 'test' | 'diagnostic'
  name: string
  error: string | null
  /** `src/parser.js:4` */
  location: string | null
}

export interface CommandRun {
  command: string
  outcome: Outcome
  /** Where the line's checks went otherwise than the line, as when `npm test && git push` fails at the push. */
  checkOutcome?: Outcome
  /** A check after which files changed. */
  stale: boolean
  check: CheckKind | null
  /** Kept for the latest run of each check only. */
  failures: Failure[]
  /** For a stale check, a few of the files that changed after it. Kept for the latest run of each check only. */
  changedSince: string[]
  source: Source
}

export interface Change {
  /** Relative to the workspace, with forward slashes. Absolute for a file outside it. */
  path: string
  verdict: Verdict
  kind: 'added' | 'modified' | 'deleted' | 'renamed'
  renamedFrom: string | null
  ignored: boolean
  /** Lines, by git. Null for binary files and where git cannot tell. */
  added: number | null
  removed: number | null
  symbols: string[]
  /** Where the edit is, when git can tell: the commit that holds it, or the stash or branch that has a missing one. */
  foundIn: { type: 'commit' | 'stash' | 'branch'; name: string; at?: string } | null
  /** The agent's last edit has no result in the log. */
  editUnconfirmed: boolean
  /** Why the verdict is `unverified`. */
  problem: Problem | null
  /** The agent's last edit. Null when unclaimed. */
  source: Source | null
}

export interface Repository {
  /** Why git could not be asked. Branch, head and operation are then null. */
  problem: Problem | null
  branch: string | null
  head: string | null
  /** What the log recorded, when that differs from now. */
  previousBranch: string | null
  previousHead: string | null
  operation: 'merge' | 'rebase' | 'cherry-pick' | 'revert' | 'bisect' | null
  /** Unclaimed changes beyond those listed. */
  moreUnclaimed: number
  /** The repository that was asked because the workspace, a worktree of it, is gone. */
  standIn: string | null
}

export const noRepository = (problem: Problem | null): Repository => ({
  problem,
  branch: null,
  head: null,
  previousBranch: null,
  previousHead: null,
  operation: null,
  moreUnclaimed: 0,
  standIn: null,
})

export interface FileDiff {
  path: string
  /** A unified diff. Empty when there is nothing to show. */
  patch: string
  /** `log` is the agent's edit as it recorded it, shown where git no longer has it. */
  from: 'working-tree' | 'commit' | 'log'
  binary: boolean
  truncated: boolean
}

export interface Commit {
  /** Short. Null where the log shows a commit but not its hash. */
  hash: string | null
  subject: string
  /** The changes whose edit it brought in. Empty where only the log tells of it. */
  files: string[]
  pushed: boolean
  /** The command that made it, if the log has one. */
  source: Source | null
}

/** How far the work got. */
export interface Delivery {
  /** `log` where git could not be asked: all of this is then what the log's commands showed at the time. */
  from: 'git' | 'log'
  /** The task's files that are not committed. By the log, those edited after its last commit. */
  uncommitted: string[]
  /** Git shows no change at all in the workspace, the task's or another's. Null by the log. */
  clean: boolean | null
  /** The task's commits, newest first. */
  commits: Commit[]
  /** Whether they have been pushed. By the log, whether the last one has. Null when there is nothing to push. */
  pushed: boolean | null
  /** How many commits of HEAD, the task's or not, are on no remote branch. Null where git knows no remote branch. */
  unpushed: number | null
  /** The last push, if it failed. */
  failedPush: Source | null
  /** One that the session made or is linked to. */
  pullRequest: { url: string; source: Source } | null
}

export const NOT_DELIVERED: Delivery = {
  from: 'log',
  uncommitted: [],
  clean: null,
  commits: [],
  pushed: null,
  unpushed: null,
  failedPush: null,
  pullRequest: null,
}
