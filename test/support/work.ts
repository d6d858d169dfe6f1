// Builders for the steps that `Work` folds.
import { maskEvent } from '../../src/main/analysis/masking'
import { readRun } from '../../src/main/analysis/runs'
import { foldWork, NO_WORK } from '../../src/main/analysis/work'

export const patch = (path, before, after, movedTo?) => ({ type: 'patch', path, hunks: [{ before, after }], movedTo })
export const write = (path, content) => ({ type: 'write', path, content })
export const remove = (path) => ({ type: 'delete', path })

/** An outcome of null leaves the call without a result. */
export const edit = (edits, outcome = 'passed', extra = {}) => ({
  action: { type: 'edit', edits: [edits].flat() },
  outcome,
  ...extra,
})
export const run = (command, outcome = 'passed', extra = {}) => ({
  action: { type: 'command', command },
  outcome,
  ...extra,
})

export function stepsOf(calls, start = 1000) {
  return calls.flatMap(({ action: logged, outcome, output = '', neverRan, turn = 1, ...rest }, index) => {
    const { action } = maskEvent({ kind: 'call', action: logged }, [])
    const { id = `call-${index}`, at = start + index } = rest
    const source = { file: 'log.jsonl', record: index + 1 }
    const call = { kind: 'call', id, tool: 'tool', action, at, source, turn }
    if (outcome === null) return [call]
    const report = action.type === 'command' ? readRun(action.command, output, outcome) : null
    return [call, { ...call, kind: 'result', outcome, output, neverRan, callSource: source, run: report }]
  })
}

export const workOf = (calls, start?) => stepsOf(calls, start).reduce(foldWork, NO_WORK)
