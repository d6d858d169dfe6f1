// Which checks ran before the latest change. Pure.
import type { CommandRun } from '../../shared/work'
import { byMoment, type Edit } from '../analysis/edits'
import type { Run } from '../analysis/run-pages'
import { runsOf, type Work } from '../analysis/work'

export interface Changed {
  path: string
  /** The agent's last edit, and the file's time on disk. */
  edit?: Edit | undefined
  at?: number
}

/** File times can be this coarse, and a check's own writes must not count against it. */
const CLOCK_SLACK_MS = 2000
const MOST_NAMED = 5

/** How the log's clock relates to the one that dates files. */
export interface Clocks {
  ahead: number
  now: number
}

/** When a check ended, by the files' clock. One that seems to lie in the future may have run before any change. */
export function endOf({ endedAt }: Run, { ahead, now }: Clocks): number | null {
  if (!endedAt) return null
  return endedAt - ahead > now + CLOCK_SLACK_MS ? 0 : endedAt - ahead
}

function isAfter({ edit, at }: Changed, run: Run, clocks: Clocks): boolean {
  if (edit && byMoment(edit, run) > 0) return true
  const end = endOf(run, clocks)
  return at !== undefined && end !== null && at > end + CLOCK_SLACK_MS
}

function pathsAfter(changed: Changed[], run: Run, clocks: Clocks): string[] {
  const paths = changed.filter((each) => isAfter(each, run, clocks)).map(({ path }) => path)
  return [...new Set(paths)].slice(0, MOST_NAMED)
}

export function commandsOf(work: Work, changed: Changed[], clocks: Clocks = { ahead: 0, now: Infinity }): CommandRun[] {
  const edits = changed.flatMap(({ edit }) => edit ?? []).sort(byMoment)
  const newest: Changed = {
    path: '',
    edit: edits.at(-1),
    at: changed.reduce((most, { at = 0 }) => Math.max(most, at), 0),
  }
  const latest = new Map(work.latest.map((run) => [run.command, run]))
  const runs = runsOf(work)
  const lastRuns = new Map<string, Run>()
  for (const run of runs) if (run.check) lastRuns.set(run.command, run)
  return runs.map((run) => {
    const { command, outcome, checkOutcome, check, source } = run
    if (!check) return { command, outcome, stale: false, check, failures: [], changedSince: [], source }
    const stale = isAfter(newest, run, clocks)
    const kept = latest.get(command)
    const hasFailures = kept !== undefined && byMoment(kept, run) === 0
    const isLatest = hasFailures || (kept !== undefined && lastRuns.get(command) === run)
    const changedSince = stale && isLatest ? pathsAfter(changed, run, clocks) : []
    return {
      command,
      outcome,
      checkOutcome,
      stale,
      check,
      failures: hasFailures ? kept.failures : [],
      changedSince,
      source,
    }
  })
}
