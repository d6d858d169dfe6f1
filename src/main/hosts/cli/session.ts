import { thisMachine } from '../../system/machine'
import { Tracker } from '../../tracker/tracker'
import { warn } from './output'

/**
 * A command ends before V8's most thorough compiling pays for itself. Flags change between versions, so only those of
 * Node that were measured get any.
 */
const QUICK_COMPILING: Record<number, string> = {
  20: '--no-turbo-inlining --no-turbo-inline-array-builtins --no-regexp-tier-up',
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
