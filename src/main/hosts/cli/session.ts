import { thisMachine } from '../../system/machine'
import { Tracker } from '../../tasks/tracker'
import { warn } from './output'

/** Finds the logs, does the work, and saves what was learnt. */
export async function withTracker<T>(work: (tracker: Tracker) => Promise<T> | T): Promise<T> {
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
