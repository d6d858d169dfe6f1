import assert from 'node:assert/strict'
import { FAILING_TEST, RULE } from '../project.mjs'
import { completed, killedTask, launch, shown, typedIn } from './steps.mjs'

/** Another agent's task arrives as a note, and the two tasks are linked. */
export async function handoff(rig, driver, giver) {
  const given = await killedTask(rig, giver)
  const { agent = driver.id } = driver
  const { prompt } = await launch(rig, driver, given, '--in', agent)
  assert.ok(prompt.includes(RULE) && prompt.includes(FAILING_TEST), 'the note leaves out the rule or the test')

  const old = await shown(rig, given.id, 'the link', ({ continuedIn }) => continuedIn)
  assert.equal(old.setAside, 'handed-off')
  const taken = await completed(rig, old.continuedIn)
  assert.deepEqual([taken.agent, taken.continuedFrom], [agent, given.id])
  assert.deepEqual(typedIn(taken), [])
  assert.ok(
    taken.facts.some(({ text }) => text.includes(RULE)),
    'the new task did not inherit the rule',
  )
  return `from ${giver.id}`
}
