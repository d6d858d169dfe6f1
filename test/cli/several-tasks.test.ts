import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cutOffTogether } from '../../src/shared/cut-off'
import { COMMAND, carryover, envOf } from '../support/command'
import { scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import { finished, scene } from '../support/scene'
import { countingTerminal } from '../support/terminal'

const MINUTE = 60_000
const HOUR = 60 * MINUTE

/** A home with a task for each entry, every one in a folder of its own. */
function homeWith(...entries) {
  const home = scratchFolder()
  const tasks = entries.map(({ ago = 10 * MINUTE, end = [claude.call('t1', 'Bash', { command: 'make' })] }, index) =>
    scene({
      home,
      ago,
      workspace: scratchFolder(),
      sessionId: `5e55101${index}-0000-4000-8000-00000000c1a0`,
      steps: [claude.prompt(`Job number ${index}`), ...end],
    }),
  )
  const { env, opened } = countingTerminal()
  return { home, env, opened, tasks, run: (...args) => carryover(home, args, { env }) }
}

const limit = (resetsAt) => [
  claude.apiError(`Claude AI usage limit reached|${Math.ceil(resetsAt / 1000)}`, { error: 'rate_limit' }),
]

test('sessions were cut off together if they were at work in the same hour, or had waited that day', () => {
  const row = (id, hours, more = {}) => ({
    id,
    group: 'stalled',
    status: 'interrupted',
    live: 'no',
    updatedAt: new Date(Date.UTC(2026, 0, 9) - hours * HOUR).toISOString(),
    ...more,
  })
  const rows = [
    row('in a long command', 9.5),
    row('latest', 9),
    row('earlier crash', 12),
    row('waiting', 15, { status: 'waiting' }),
    row('waiting since yesterday', 30, { status: 'waiting' }),
    row('still asking', 0, { status: 'waiting', live: 'yes' }),
    row('stopped', 1, { status: 'stopped' }),
    row('dismissed', 1, { group: 'dismissed' }),
  ]
  expect(cutOffTogether(rows).map(({ id }) => id)).toEqual(['latest', 'in a long command', 'waiting'])
})

describe.runIf(process.platform === 'linux')('resume', () => {
  test('with several tasks goes on past a failure, and opens each task once', () => {
    const { home, run, opened, tasks } = homeWith({}, {}, {})
    const [moved, second, third] = tasks
    renameSync(moved.workspace, join(home, 'moved'))
    const { status, json, stderr } = run('resume', 'nothing', moved.id, second.id, second.file, third.id, '--json')
    renameSync(join(home, 'moved'), moved.workspace)
    expect(json().results.map(({ taskId, problem }) => [taskId, problem !== null])).toEqual([
      [null, true],
      [moved.id, true],
      [second.id, false],
      [third.id, false],
    ])
    expect(stderr).toMatch(/Job number 0: .*no such folder/)
    expect([status, opened()]).toEqual([2, 2])
  })

  test('--all shows those cut off together, and starts nothing unasked', () => {
    const { run, opened, tasks } = homeWith({}, { ago: 20 * MINUTE }, { ago: 50 * HOUR }, { end: finished })
    const unasked = run('resume', '--all')
    expect(unasked.stdout.match(/Job number \d/g)).toEqual(['Job number 0', 'Job number 1'])
    expect(unasked.stderr).toMatch(/leaves out 1 stalled task[\s\S]*--yes/)
    const { results } = run('resume', '--all', '--dry-run', '--json').json()
    expect(results.map(({ workspace }) => workspace)).toEqual([tasks[0].workspace, tasks[1].workspace])
    expect([unasked.status, opened()]).toEqual([2, 0])
    expect([run('resume', '--all', '--yes').status, opened()]).toEqual([0, 2])
  })

  test.each([[[]], [['--all', 'x']], [['x', 'y', '--print']], [['--all', '--workspace', '.']]])(
    'refuses %j',
    (args) => {
      const { run, opened } = homeWith({})
      expect([run('resume', ...args, '--yes').status, opened()]).toEqual([2, 0])
    },
  )

  test('--at-reset needs a reset, and resumes at once after one', () => {
    const { run, opened, tasks } = homeWith({}, { end: limit(Date.now() - MINUTE) }, { end: limit(Date.now() + HOUR) })
    expect(run('resume', tasks[0].id, '--at-reset')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not at a limit'),
    })
    expect(run('resume', tasks[2].id, '--at-reset', '--dry-run').stderr).toContain('would wait until')
    const all = run('resume', '--all', '--at-reset', '--dry-run', '--json').json()
    expect(all.results.map(({ taskId }) => taskId)).toEqual([tasks[1].id, tasks[2].id])
    expect(opened()).toBe(0)
    expect([run('resume', tasks[1].id, '--at-reset').status, opened()]).toEqual([0, 1])
  })

  test('--at-reset waits, and leaves a task that went on meanwhile', async () => {
    const resetsAt = Date.now() + 2000
    const { home, env, opened, tasks } = homeWith({ end: limit(resetsAt) }, { end: limit(resetsAt) })
    const args = [COMMAND, 'resume', tasks[0].id, tasks[1].id, '--at-reset']
    const child = spawn(process.execPath, args, { env: envOf(home, env) })
    expect(String(await once(child.stderr, 'data'))).toContain('waiting until')
    expect(opened()).toBe(0)
    tasks[1].append(claude.prompt('Go on'), finished)
    const [status] = await once(child, 'exit')
    expect([status, opened()]).toEqual([2, 1])
  })
})

test('dismiss takes several tasks, or all that are older than an age', () => {
  const { run, tasks } = homeWith({}, {}, { ago: 80 * HOUR }, { ago: 80 * HOUR, end: finished })
  const ids = tasks.map(({ id }) => id)
  const listed = () =>
    new Set(
      run('list', '--json')
        .json()
        .tasks.map(({ id }) => id),
    )
  expect(run('dismiss').status).toBe(2)
  expect(run('dismiss', ids[0], 'nothing').status).toBe(2)
  expect(run('dismiss', '--older-than', '3d', '--dry-run').stdout).toBe('Would dismiss: Job number 2\n')
  expect(listed().size).toBe(3)
  expect(run('dismiss', '--older-than', '3d', '--json').json()).toEqual({ taskIds: [ids[2]] })
  run('dismiss', ids[0], ids[1])
  expect(listed().size).toBe(0)
  run('dismiss', '--older-than', '3d', '--undo')
  expect(listed()).toEqual(new Set([ids[2]]))
})

test('a session that asked something is opened without a prompt', () => {
  const { run, tasks } = homeWith({ end: [claude.reply('Shall I use cents or a decimal type?')] })
  const { command, paste } = run('resume', tasks[0].id, '--dry-run', '--json').json()
  expect([command, paste]).toEqual([['claude', '--resume', tasks[0].id.split(':')[1]], false])
})
