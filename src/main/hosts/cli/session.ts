import { thisMachine } from '../../system/machine'
import { Tracker } from '../../tracker/tracker'
import { warn } from './output'

/**
 * A command ends before V8's most thorough compiling pays for itself, or its young generation has grown to size. Flags
 * change between versions, so only those of Node that were measured get any. Not every flag may be set this late:
 * `--no-regexp-tier-up` crashes on patterns that are already compiled.
 */
const SHORT_RUN_FLAGS: Record<number, string> = {
  20: '--no-turbo-inlining --no-turbo-inline-array-builtins --semi-space-growth-factor=16',
  24: '--no-turbofan --no-maglev-inlining',
}

function tuneForShortRun(): void {
  const flags = SHORT_RUN_FLAGS[Number.parseInt(process.versions.node, 10)]
  if (flags) process.getBuiltinModule('node:v8').setFlagsFromString(flags)
}

/** Finds the logs, does the work, and saves what was learnt. */
export async function withTracker<T>(work: (tracker: Tracker) => Promise<T> | T): Promise<T> {
  tuneForShortRun()
  const tracker = new Tracker(thisMachine())
  try {
    await tracker.scan()
    const result = await work(tracker)
    if (tracker.user.problem) warn(tracker.user.problem.message)
    return result
  } finally {
    tracker.close()
  }
}
