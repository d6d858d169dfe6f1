import { thisMachine } from '../../system/machine'
import { Tracker } from '../../tracker/tracker'
import { warn } from './output'

/**
 * A command ends before V8's most thorough compiling pays for itself. Flags change between versions, so only those of
 * Node that were measured get any. Only the optimiser's are safe to set this late: `--no-regexp-tier-up` crashes on
 * patterns that are already compiled.
 */
const QUICK_COMPILING: Record<number, string> = {
  20: '--no-turbo-inlining --no-turbo-inline-array-builtins',
  24: '--no-turbofan --no-maglev-inlining',
}

function preferQuickCompiling(): void {
  const flags = QUICK_COMPILING[Number.parseInt(process.versions.node, 10)]
  if (flags) process.getBuiltinModule('node:v8').setFlagsFromString(flags)
}

/** Finds the logs, does the work, and saves what was learnt. */
export async function withTracker<T>(work: (tracker: Tracker) => Promise<T> | T): Promise<T> {
  preferQuickCompiling()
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
