import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { FAILING_TEST, RULE } from '../project.mjs'
import { killedTask, LAST_REPLY } from './steps.mjs'

const TOOLS = ['list_stalled_tasks', 'get_note', 'get_lost_facts', 'check_note', 'search_tasks', 'read_conversation']
/** A process that starts within moments of the last record could be the one that wrote it. */
const RESTART_MS = 3500

/** A new session is offered the tools, and picks up a killed one through them. */
export async function mcp(rig, driver, giver) {
  const { register, list, call } = driver.mcp
  await register(rig, [...rig.carryoverCommand, 'mcp'])
  // An agent that takes up its own killed task at its next start is given another's.
  const task = await killedTask(rig, driver.resumesItself ? giver : driver)
  await sleep(RESTART_MS)
  const replies = [
    ...(list ? [list()] : []),
    call('list_stalled_tasks', {}),
    call('get_note', {}),
    call('get_lost_facts', { task: task.id }),
    call('check_note', { task: task.id, note: 'I changed rounding.js and all tests pass.' }),
    call('search_tasks', { query: FAILING_TEST }),
    call('read_conversation', { task: task.id }),
    LAST_REPLY,
  ]
  const requests = await rig.play(replies, () => driver.start(rig, 'Pick up where the last session left off.'))
  const [offered, listed, noted, reminded, checked, found, read] = requests.slice(-7).map(({ text }) => text)
  // Counted, since an agent's own instructions may hold the same word.
  const newIn = (text, before, expected) =>
    assert.ok(text.split(expected).length > before.split(expected).length, `no tool gave "${expected}"`)
  for (const tool of TOOLS) assert.ok(offered.includes(tool), `${tool} was not offered to the model`)
  newIn(listed, offered, task.id)
  newIn(noted, listed, FAILING_TEST)
  assert.ok(noted.includes(RULE), 'the note lacks the rule')
  newIn(reminded, noted, 'Nothing to restore')
  newIn(checked, reminded, 'mismatches')
  newIn(found, checked, 'snippet')
  newIn(read, found, 'archived')
}
