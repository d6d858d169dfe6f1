// What several scenarios do.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { CHECK, FIRST_REPLY, REQUEST, SLOW_COMMAND, SLOW_COMMAND_BEGAN } from '../project.mjs'

export const LAST_REPLY = { say: 'I have read that, and will wait for you.' }
const UNPROMPTED_REPLY = 'I went on by myself.'

const words = (text) => text.trim().split(/\s+/).join(' ')

/** Agents may change the spacing of a prompt, and nothing else. */
export const carries = (request, text) => words(request.text).includes(words(text))

export const typedIn = ({ transcript }) => transcript.filter(({ role }) => role === 'user').map(({ text }) => text)

/** Waits until `carryover show` gives what `fits` asks for. */
export function shown(rig, id, what, fits) {
  return rig.until(`Carryover to show ${what}`, async () => {
    const task = await rig.carryover('show', id)
    return fits(task) && task
  })
}

export const completed = (rig, id) =>
  shown(rig, id, 'the last reply', ({ status, transcript }) => {
    const last = transcript.findLast(({ role }) => role !== 'notice')
    return status === 'completed' && last.text === LAST_REPLY.say
  })

export async function onlyTask(rig) {
  const tasks = await rig.tasks()
  assert.equal(tasks.length, 1, `Carryover lists ${tasks.length} tasks in place of one`)
  return tasks[0]
}

/** Leaves the agent in the middle of a slow command, after a failing test. */
export async function startTask(rig, driver) {
  const replies = [{ say: FIRST_REPLY, ...driver.shell(CHECK) }, driver.shell(SLOW_COMMAND)]
  await rig.play(replies, () => driver.start(rig, REQUEST))
  await rig.until('the slow command to begin', () => existsSync(join(rig.workspace, SLOW_COMMAND_BEGAN)))
  const { id } = await onlyTask(rig)
  return shown(rig, id, 'the slow command', ({ commands }) => commands.at(-1)?.command === SLOW_COMMAND)
}

export async function killedTask(rig, driver) {
  const task = await startTask(rig, driver)
  await rig.crash()
  return task
}

/** Runs `carryover resume`, pastes where it says to, and checks that the prompt reaches the model whole. */
export async function launch(rig, driver, task, ...options) {
  let result
  const goesOnUnprompted = driver.resumesItself && options.length === 0
  const requests = await rig.play(
    goesOnUnprompted ? [{ say: UNPROMPTED_REPLY }, LAST_REPLY] : [LAST_REPLY],
    async () => {
      result = await rig.carryover('resume', task.id, ...options)
      assert.equal(result.terminal, 'tmux')
      if (goesOnUnprompted) await rig.see(new RegExp(UNPROMPTED_REPLY))
      if (result.paste) await driver.paste(rig, result.prompt, task)
    },
  )
  const request = requests[goesOnUnprompted ? 1 : 0]
  assert.ok(carries(request, result.prompt), 'the prompt did not reach the model whole')
  return { ...result, request }
}
