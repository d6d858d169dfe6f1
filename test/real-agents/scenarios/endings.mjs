// Each way for a task to end, after the same start: a failing test, then an edit.
import assert from 'node:assert/strict'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CHECK, FIRST_REPLY, REQUEST, SLOW_COMMAND, SLOW_COMMAND_BEGAN } from '../project.mjs'
import { carries, LAST_REPLY, onlyTask, shown, typedIn } from './steps.mjs'

const FIX = ['lines.reduce((sum, price) => sum + price, 0)', 'Math.round(lines.reduce((a, b) => a + b, 0) * 100) / 100']
const HALF_SAID = 'Halfway through this thought'
const QUEUED = 'Keep the name of the function.'
const TODO = 'Document the rounding'
const REPORT = 'The helper found the suite green.'
/** Some agents write their log in batches. */
const TO_WRITE_MS = 2500

const edit = (rig, { endings }) => endings.edit(join(rig.workspace, 'total.js'), ...FIX)
const always = (reply) => () => reply

function opening(rig, driver) {
  return [{ say: FIRST_REPLY, ...driver.shell(CHECK) }, driver.endings.read(join(rig.workspace, 'total.js'))]
}

/** Plays the start and then `replies`, of which the last may be given for ever. */
async function begin(rig, driver, ...replies) {
  const all = [...opening(rig, driver), edit(rig, driver), ...replies]
  rig.model.steps.push(...all)
  await driver.start(rig, REQUEST)
  await rig.until(
    'the last scripted reply',
    () => rig.model.requests.filter(({ purpose }) => purpose === 'step').length >= all.length,
  )
}

async function slowCommand(rig, driver) {
  await begin(rig, driver, driver.shell(SLOW_COMMAND))
  await rig.until('the slow command to begin', () => existsSync(join(rig.workspace, SLOW_COMMAND_BEGAN)))
}

async function halfReply(rig, driver) {
  await begin(rig, driver, { say: `${HALF_SAID}\n\nand`, hangs: true })
  await rig.see(new RegExp(HALF_SAID))
}

/** Kills the agent, and checks all that Carryover says of the task. `outcomes` are of the commands after the first. */
async function expectEnd(rig, status, outcomes, typed = [REQUEST]) {
  await sleep(TO_WRITE_MS)
  // A log that is fresh, of a process that Carryover never saw, could be from a container.
  await onlyTask(rig)
  await rig.crash()
  const row = await onlyTask(rig)
  const task = await rig.carryover('show', row.id)
  assert.deepEqual([row.status, task.status, task.stalled], [status, status, status !== 'completed'])
  assert.deepEqual(typedIn(task), typed)
  assert.deepEqual(
    task.changes.map(({ path, verdict }) => [path, verdict]),
    [['total.js', 'present']],
  )
  assert.deepEqual(
    task.commands.map(({ outcome }) => outcome),
    ['failed', ...outcomes],
  )
  const { agents, problems } = await rig.carryover('doctor', '--report')
  assert.deepEqual([agents.flatMap(({ unknown }) => unknown.records), problems], [[], {}])
  return task
}

async function reach(rig, status) {
  await shown(rig, (await onlyTask(rig)).id, status, (task) => task.status === status)
}

/** Some agents log more as they leave. */
async function quit(rig, { endings }) {
  await sleep(TO_WRITE_MS)
  await rig.paste(endings.quit ?? '/exit')
  await rig.until('the agent to leave', async () => (await rig.tmux('list-windows')).trim().split('\n').length === 1)
}

async function stop(rig, driver, outcomes) {
  await sleep(TO_WRITE_MS)
  await rig.press(...(driver.endings.stopKeys ?? ['Escape']))
  await reach(rig, 'stopped')
  await quit(rig, driver)
  await expectEnd(rig, 'stopped', outcomes)
}

async function fail(rig, driver, reply, status) {
  await begin(rig, driver, always(reply))
  await reach(rig, status)
  // After a rate limit it may still be waiting to try again.
  if (status === 'error') await quit(rig, driver)
  const { error } = await expectEnd(rig, status, [])
  assert.ok(
    [reply.error, `HTTP ${reply.status}`].some((part) => error.message.includes(part)),
    `the error is "${error.message}"`,
  )
}

const ENDINGS = {
  async completed(rig, driver) {
    await begin(rig, driver, driver.shell(CHECK), LAST_REPLY)
    await reach(rig, 'completed')
    await quit(rig, driver)
    await expectEnd(rig, 'completed', ['passed'])
  },
  async headless(rig, driver) {
    const start = (_, prompt) => rig.open(...driver.endings.headless(prompt))
    await begin(rig, { ...driver, start }, driver.shell(CHECK), LAST_REPLY)
    await reach(rig, 'completed')
    await expectEnd(rig, 'completed', ['passed'])
  },
  /** The person types while a command runs. */
  async queued(rig, driver) {
    const { backgroundsOnPrompt } = driver.endings
    await slowCommand(rig, driver)
    await rig.play([driver.shell(CHECK), LAST_REPLY], async () => {
      await rig.paste(QUEUED)
      if (!backgroundsOnPrompt) rmSync(join(rig.workspace, SLOW_COMMAND_BEGAN))
    })
    await rig.until('the queued message to be sent', () => rig.model.requests.some((each) => carries(each, QUEUED)))
    await expectEnd(rig, 'completed', [backgroundsOnPrompt ? 'unknown' : 'passed', 'passed'], [REQUEST, QUEUED])
  },
  async 'open-todo'(rig, driver) {
    await begin(rig, driver, driver.endings.todo(TODO), driver.shell(SLOW_COMMAND))
    const { todos } = await expectEnd(rig, 'interrupted', ['unknown'])
    assert.deepEqual(todos, [{ text: TODO, status: 'pending' }])
  },
  async 'terminal-closed'(rig, driver) {
    await slowCommand(rig, driver)
    await onlyTask(rig)
    await rig.tmux('kill-window')
    return (await expectEnd(rig, driver.endings.logsQuitAsStop ? 'stopped' : 'interrupted', ['unknown'])).status
  },
  async 'killed-in-tool'(rig, driver) {
    await slowCommand(rig, driver)
    await expectEnd(rig, 'interrupted', ['unknown'])
  },
  async 'killed-in-reply'(rig, driver) {
    await halfReply(rig, driver)
    await expectEnd(rig, 'interrupted', [])
  },
  async 'stopped-in-tool'(rig, driver) {
    await slowCommand(rig, driver)
    await stop(rig, driver, ['unknown'])
  },
  async 'stopped-in-reply'(rig, driver) {
    await halfReply(rig, driver)
    await stop(rig, driver, [])
  },
  async approval(rig, driver) {
    const asks = driver.endings.askFirst(rig)
    await begin(rig, driver, driver.shell(SLOW_COMMAND))
    await rig.see(asks)
    return (await expectEnd(rig, driver.endings.logsApprovals ? 'waiting' : 'interrupted', ['unknown'])).status
  },
  async refused(rig, driver) {
    const asks = driver.endings.askFirst(rig)
    await begin(rig, driver, driver.shell(SLOW_COMMAND))
    await rig.see(asks)
    await stop(rig, driver, ['unknown'])
  },
  error: (rig, driver) => fail(rig, driver, { status: 401, error: 'This key has been revoked' }, 'error'),
  'rate-limit': (rig, driver) =>
    fail(rig, driver, { status: 429, error: 'Rate limit reached for requests' }, 'rate-limited'),
  async 'max-tokens'(rig, driver) {
    await begin(rig, driver, always({ say: HALF_SAID, finish: 'length' }))
    await reach(rig, 'max-tokens')
    await expectEnd(rig, 'max-tokens', [])
  },
  /** The subagent makes the edit, which is its parent's. */
  async subagent(rig, driver) {
    const helper = [driver.endings.read(join(rig.workspace, 'total.js')), edit(rig, driver), { say: REPORT }]
    const replies = [
      ...opening(rig, driver),
      driver.endings.subagent('Round the total.'),
      ...helper,
      driver.shell(CHECK),
      LAST_REPLY,
    ]
    await rig.play(replies, () => driver.start(rig, REQUEST))
    await reach(rig, 'completed')
    const { id } = await expectEnd(rig, 'completed', ['passed'])
    assert.ok((await rig.run(...rig.carryoverCommand, 'handoff', id)).includes(REPORT), 'the note lacks the report')
  },
}

const NEEDS = { approval: 'askFirst', refused: 'askFirst', subagent: 'subagent', 'open-todo': 'todo' }

export const ENDING_SCENARIOS = Object.entries(ENDINGS).map(([name, play]) => ({
  name,
  play,
  suits: ({ endings }) => endings?.[NEEDS[name] ?? 'edit'],
}))
