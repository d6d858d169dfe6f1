// Sessions as events, so that moves and shell folders pass through the steps as they do for a real log.
import { startPosition, toSteps } from '../../src/main/analysis/steps'
import { foldWork, NO_WORK } from '../../src/main/analysis/work'
import { inspectWorkspace } from '../../src/main/workspace'

export const moveTo = (workspace) => ({ info: { workspace, moved: true } })

/** The log is a minute old, unless it says otherwise. */
export function inspectSession(start, calls, { startedAt = Date.now() - 60_000, ...extra } = {}) {
  const events = [{ info: { workspace: start } }, ...calls].flatMap((call, index) => {
    const { info, action, outcome, output = '', tool = 'tool', at = startedAt + index } = call
    const place = { id: `call-${index}`, at, source: { file: 'log.jsonl', record: index + 1 } }
    if (info) return { kind: 'session', info, ...place }
    const result = outcome === null ? [] : [{ kind: 'result', outcome, output, ...place }]
    return [{ kind: 'call', tool, action, ...place }, ...result]
  })
  const work = toSteps(startPosition(null), events, []).steps.reduce(foldWork, NO_WORK)
  return inspectWorkspace({ folder: work.workspace, work, startedAt, ...extra })
}

export const verdictsIn = async (...args) =>
  Object.fromEntries((await inspectSession(...args)).changes.map(({ path, verdict }) => [path, verdict]))
