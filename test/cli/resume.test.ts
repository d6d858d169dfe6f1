import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createApi } from '../../src/main/tasks/live/api'
import { App } from '../../src/main/tasks/live/app'
import { COMMAND, carryover, envOf } from '../support/command'
import { writeFiles } from '../support/files'
import * as claude from '../support/logs/claude-code'
import { RULE, scene } from '../support/scene'
import { countingTerminal } from '../support/terminal'

const shown = (task) => carryover(task.home, ['show', task.id, '--json']).json()
const register = (task, fields) =>
  writeFiles(task.home, {
    [`.claude/sessions/${fields.pid}.json`]: JSON.stringify({
      sessionId: claude.SESSION_ID,
      status: 'busy',
      ...fields,
    }),
  })
const NO_SUCH_PID = 2 ** 22 + 1

describe.runIf(process.platform === 'linux')('an agent that cannot be seen', () => {
  test('may be alive just after a write, and is alive once its log has grown', () => {
    const task = scene({ ago: 3000 })
    const { env, opened } = countingTerminal()
    expect(carryover(task.home, ['resume', task.id], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('may still'),
    })
    task.append(claude.result('t3', 'ok'))
    expect(shown(task)).toMatchObject({ status: 'running', live: 'yes' })
    expect(carryover(task.home, ['resume', task.id, '--yes'], { env }).status).toBe(2)
    expect(opened()).toBe(0)
  })

  test.each([NO_SUCH_PID, process.pid])('is not judged by what its pid %i means here', (pid) => {
    const task = scene()
    register(task, { pid, startedAt: Date.now(), pidDomain: 'linux:another:pid:[4026532999]' })
    expect(shown(task)).toMatchObject({ status: 'running', live: 'unknown' })
  })

  test('is not taken for the dead process that had the session before', () => {
    const task = scene({ ago: 5000 })
    register(task, { pid: NO_SUCH_PID })
    expect(shown(task)).toMatchObject({ status: 'interrupted', live: 'no' })
    task.append(claude.result('t3', 'ok'))
    expect(shown(task)).toMatchObject({ status: 'running', live: 'yes' })
  })

  test('is not supposed where an earlier command saw the process that has now ended', async () => {
    const task = scene({ ago: 0 })
    const agent = task.startAgent()
    expect(shown(task).live).toBe('yes')
    task.append(claude.result('t3', 'ok'))
    agent.kill('SIGKILL')
    await once(agent, 'exit')
    rmSync(join(task.home, '.claude/sessions'), { recursive: true })
    expect(shown(task)).toMatchObject({ status: 'interrupted', live: 'no' })
  })
})

describe.runIf(process.platform === 'linux')('quick resumes', () => {
  test('from two commands and the window start one agent', async () => {
    const task = scene()
    const { env, opened } = countingTerminal()
    const app = new App({ ...task.machine, env }, () => {}, false)
    onTestFinished(() => app.close())
    const args = [COMMAND, 'resume', task.id, '--yes']
    const command = () => once(execFile(process.execPath, args, { env: envOf(task.home, env) }), 'exit')
    const exits = await Promise.all([command(), command()])
    expect(exits.map(([code]) => code).sort()).toEqual([0, 2])
    await expect(createApi(app).resume(task.id, { language: 'en', confirmed: true })).rejects.toThrow(/a moment ago/)
    expect(opened()).toBe(1)
  })

  test('are not held up by one that failed', () => {
    const task = scene()
    const { env, opened } = countingTerminal()
    expect(carryover(task.home, ['resume', task.id], { env: { ...env, DISPLAY: '' } }).status).toBe(2)
    expect(carryover(task.home, ['resume', task.id], { env }).status).toBe(0)
    expect(opened()).toBe(1)
  })
})

test.each([
  ['a result with no call', 400, 'unexpected `tool_use_id` found in `tool_result` blocks', 'handoff'],
  ['half a surrogate pair', 400, 'The request body is not valid JSON: no low surrogate in string', 'handoff'],
  ['a passing fault', 500, 'Internal server error', 'resume'],
])('after %s', (_what, apiErrorStatus, message, mode) => {
  const task = scene({ steps: [claude.prompt(`Fix it. ${RULE}`), claude.apiError(message, { apiErrorStatus })] })
  const plan = (...flags) => carryover(task.home, ['resume', task.id, '--dry-run', '--json', ...flags])
  const { json, stderr } = plan()
  expect(json()).toMatchObject({ mode, agent: 'claude-code' })
  expect(json().command.includes('--resume')).toBe(mode === 'resume')
  expect(stderr.includes('--same-session')).toBe(mode === 'handoff')
  expect(plan('--same-session').json().mode).toBe('resume')
})

test('a workspace that has moved is warned of, and can be named', () => {
  const task = scene()
  const moved = join(task.home, 'moved')
  renameSync(task.workspace, moved)
  for (const flags of [[], ['--dry-run'], ['--print'], ['--dry-run', '--json']]) {
    expect(carryover(task.home, ['resume', task.id, ...flags]).stderr).toMatch(/no such folder.*--workspace/)
  }
  const { json, stderr } = carryover(task.home, ['resume', task.id, '--workspace', 'moved', '--dry-run', '--json'])
  expect([json().workspace, stderr]).toEqual([moved, ''])
  renameSync(moved, task.workspace)
})
