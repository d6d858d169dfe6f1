import assert from 'node:assert/strict'
import { CHECK, FAILING_TEST, LOSSY_SUMMARY, REQUEST, RULE, SLOW_COMMAND } from '../project.mjs'
import { carries, completed, killedTask, LAST_REPLY, onlyTask, shown, typedIn } from './steps.mjs'

const MOST_FILLERS = 20
const GO_ON = 'Please go on from there.'

const timesTold = ({ text }, type) => text.split(`carryover:${type}:`).length - 1
const installHook = (rig, { id, agent = id }) => rig.carryover('hooks', 'install', agent, '--yes')
const isSummary = ({ purpose }) => purpose === 'summary'
const isInformed = (request) => carries(request, RULE) && carries(request, FAILING_TEST)

/** The first command fails, since an agent may tell hooks of those by another event. */
const afterwards = ({ shell }) => [shell('git show no-such-commit'), shell('git status'), shell('git diff'), LAST_REPLY]
const longOutput = ({ shell }, n) => shell(`seq ${n} 2500`)

async function finishedTask(rig, typed) {
  const task = await completed(rig, (await onlyTask(rig)).id)
  assert.deepEqual(typedIn(task), typed)
  return task
}

/** Has the agent fill its context and compact in mid-turn. Gives the requests after the summary. */
async function overflow(rig, driver, summary = driver.hooks.summary(LOSSY_SUMMARY)) {
  const { model } = rig
  model.summary = summary
  let fillers = 0
  const fill = () =>
    !model.requests.some(isSummary) &&
    ++fillers < MOST_FILLERS && { ...longOutput(driver, fillers), tokens: driver.hooks.fullContext }
  const [before, after] = [
    [driver.shell(CHECK), driver.shell('git log')],
    [fill, ...afterwards(driver)],
  ]
  const { keepsOpenTurn } = driver.hooks
  const requests = await rig.play([...before, ...(keepsOpenTurn ? [LAST_REPLY] : after)], () =>
    driver.start(rig, REQUEST),
  )
  if (keepsOpenTurn) {
    await finishedTask(rig, [REQUEST])
    requests.push(...(await rig.play(after, () => rig.paste(GO_ON))))
  }
  const at = requests.findLastIndex(isSummary)
  assert.ok(at > 0, 'the agent did not compact when its context was full')
  assert.ok(isInformed(requests[at - 1]), 'the model never knew the rule and the test')
  // While a summary is made in the background, the agent goes on with its old context.
  const from = driver.hooks.inBackground ? requests.findIndex((request) => carries(request, LOSSY_SUMMARY)) : at + 1
  return { requests: requests.slice(from), task: await finishedTask(rig, keepsOpenTurn ? [REQUEST, GO_ON] : [REQUEST]) }
}

/** An agent that keeps the person's prompts through a compaction cannot lose the rule. */
function assertStates({ compactions }, { keepsPrompts }, state) {
  const { lost, atRisk } = compactions.at(-1)
  const stateOf = (fact) => [...lost, ...atRisk].find(({ text }) => text.includes(fact))?.state ?? 'kept'
  assert.deepEqual([RULE, FAILING_TEST].map(stateOf), [keepsPrompts ? 'kept' : state, state])
}

function assertRepaired({ requests, task }, hooks, lateBy) {
  assert.deepEqual(
    requests.map(isInformed),
    requests.map((_, index) => index >= lateBy),
  )
  assert.equal(timesTold(requests.at(-1), 'reminder'), 1)
  assertStates(task, hooks, 'restored')
  return `back in request ${lateBy + 1} after the summary`
}

/** Without the hook, the model goes on without the facts, and Carryover says so. */
export async function loss(rig, driver) {
  const { keepsPrompts } = driver.hooks
  const { requests, task } = await overflow(rig, driver)
  for (const request of requests) {
    assert.deepEqual([carries(request, RULE), carries(request, FAILING_TEST)], [keepsPrompts, false])
  }
  assertStates(task, driver.hooks, 'open')
  return keepsPrompts ? 'test lost, rule kept by the agent' : 'rule and test lost'
}

/** With the hook, it gets them back, once. */
export async function repair(rig, driver) {
  await installHook(rig, driver)
  return assertRepaired(await overflow(rig, driver), driver.hooks, driver.hooks.lateBy)
}

/** The same, where the summary cannot be read. */
export async function encrypted(rig, driver) {
  driver.hooks.encrypt(rig)
  await installHook(rig, driver)
  const seen = await overflow(rig, driver, { encrypted: true })
  assert.equal(seen.task.compactions.at(-1).checked, false)
  return assertRepaired(seen, driver.hooks, driver.hooks.lateBy)
}

/** The same, after the person has typed /compact between two turns. */
export async function typedCompact(rig, driver) {
  await installHook(rig, driver)
  rig.model.summary = driver.hooks.summary(LOSSY_SUMMARY)
  const [second, third] = ['What does the history look like?', GO_ON]
  await rig.play([driver.shell(CHECK), longOutput(driver, 1), LAST_REPLY], () => driver.start(rig, REQUEST))
  const { id } = await finishedTask(rig, [REQUEST])
  await rig.play([driver.shell('git log'), longOutput(driver, 2), LAST_REPLY], () => rig.paste(second))
  await finishedTask(rig, [REQUEST, second])
  await rig.paste(driver.hooks.command ?? '/compact')
  await shown(rig, id, 'the compaction', ({ compactions }) => compactions.length > 0)
  const requests = await rig.play(afterwards(driver), () => rig.paste(third))
  const task = await finishedTask(rig, [REQUEST, second, third])
  return assertRepaired(
    { requests, task },
    driver.hooks,
    driver.hooks.lateAfterPrompt ?? (driver.hooks.onPrompt ? 0 : 1),
  )
}

/** The person resumes by hand, and the hook says what was cut off. */
export async function inFlight(rig, driver) {
  await installHook(rig, driver)
  const task = await killedTask(rig, driver)
  const { command } = await rig.carryover('resume', task.id, '--dry-run')
  const [request] = await rig.play([LAST_REPLY], () => rig.open(...command.slice(0, -1), GO_ON))
  assert.equal(timesTold(request, 'resume'), 1)
  assert.ok(request.text.split('carryover:resume:')[1].includes(SLOW_COMMAND), 'the hook did not name the command')
  const resumed = await completed(rig, task.id)
  assert.deepEqual(typedIn(resumed), [REQUEST, GO_ON])
}
