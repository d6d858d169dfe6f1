import { rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { carryover } from '../support/command'
import * as claude from '../support/logs/claude-code'
import { finished, openTurn, RULE, scene } from '../support/scene'

function keptTask() {
  const task = scene({ ago: 3_600_000 })
  const handoff = (id = task.id) => carryover(task.home, ['handoff', id]).stdout
  expect(handoff()).toContain(RULE)
  return { ...task, handoff, rows: () => carryover(task.home, ['list', '--all', '--json']).json().tasks }
}

const LATER = Date.now() - 600_000

test.each([
  ['emptied', ''],
  ['left with bookkeeping alone', '{"type":"summary","summary":"Prices","leafUuid":"a"}\n'],
  ['zeroed', '\0'.repeat(4096)],
  ['overwritten with text', 'no such session\n'],
])('a log that was %s leaves its task listed, with the kept note', (_how, content) => {
  const task = keptTask()
  writeFileSync(task.file, content)
  expect(task.rows()).toMatchObject([{ id: task.id, status: 'interrupted', setAside: 'log-deleted' }])
  expect(task.handoff()).toContain(RULE)
})

test.each([
  ['an unanswered message', [claude.prompt('Go on')], undefined],
  ['a later message', [claude.prompt('Go on')], LATER],
  ['a finished exchange', [claude.prompt('Hello'), ...finished], LATER],
])('a stub with %s neither hides nor overwrites the kept note', (_what, steps, at) => {
  const task = keptTask()
  task.rewrite(steps, at)
  expect(task.handoff()).toContain(RULE)
  rmSync(task.file)
  expect(task.handoff()).toContain(RULE)
})

test('when other work takes the log’s place, each has its note', () => {
  const task = keptTask()
  task.rewrite([claude.prompt('Hello'), ...finished, claude.prompt('Add a tax table.')], LATER)
  expect(task.handoff()).toContain('Add a tax table.')
  const kept = task.rows().filter(({ id }) => id !== task.id)
  expect(kept).toMatchObject([{ setAside: 'log-deleted' }])
  expect(task.handoff(kept[0].id)).toContain(RULE)
})

test('a task that goes on to finish keeps no note', () => {
  const task = keptTask()
  task.rewrite([...openTurn(task.workspace), claude.result('t3', 'ℹ pass 1\nℹ fail 0'), ...finished])
  task.handoff()
  rmSync(task.file)
  expect(task.rows()).toEqual([])
})
