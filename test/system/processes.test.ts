import { execFileSync } from 'node:child_process'
import { closeSync, openSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { processSnapshot } from '../../src/main/system/processes'
import { analyseTask } from '../../src/main/tasks/operations/report'
import { TaskList } from '../../src/main/tasks/task-list'
import { scratchFolder, writeFiles } from '../support/files'
import * as claude from '../support/logs/claude-code'
import { scene } from '../support/scene'

const system = vi.hoisted(() => ({ locks: null }))
vi.mock('node:fs', async (original) => {
  const fs = await original()
  const readFileSync = (path, ...rest) => (path === '/proc/locks' && system.locks) || fs.readFileSync(path, ...rest)
  return { ...fs, readFileSync }
})
vi.mock('node:child_process', async (original) => {
  const real = await original()
  const list = (program, ...rest) => (/(ps|powershell\.exe)$/.test(program) ? '' : real.execFileSync(program, ...rest))
  return { ...real, execFileSync: vi.fn(list) }
})

const { platform } = process
const pretend = (value) => Object.defineProperty(process, 'platform', { value })
afterEach(() => {
  pretend(platform)
  system.locks = null
})

describe.runIf(platform === 'linux')('a lock with the same inode on another device', () => {
  function lockedElsewhere() {
    const folder = scratchFolder()
    writeFiles(folder, { lock: '' })
    const file = join(folder, 'lock')
    system.locks = `1: FLOCK  ADVISORY  WRITE ${process.pid} fff:ff:${statSync(file).ino} 0 EOF\n`
    return file
  }

  test('is another file’s', () => {
    expect(processSnapshot().lockHolder(lockedElsewhere())).toBe('none')
  })

  test('is this file’s if its holder has the file open, as on Btrfs', () => {
    const file = lockedElsewhere()
    const descriptor = openSync(file, 'r')
    onTestFinished(() => closeSync(descriptor))
    expect(processSnapshot().lockHolder(file)).toBe(process.pid)
  })
})

test('PowerShell is the system’s, never one in the current folder', () => {
  pretend('win32')
  processSnapshot().all()
  expect(execFileSync.mock.lastCall[0]).toMatch(/^[A-Z]:\\Windows\\System32\\.*\\powershell\.exe$/i)
})

test('reading many tasks lists the processes once', async () => {
  const home = scratchFolder()
  const steps = [{ ...claude.prompt('Hello'), version: '2.0.0' }]
  const tasks = [1, 2, 3].map((n) =>
    scene({ home, workspace: '/work/shop', sessionId: `0be0be00-0000-4000-8000-00000000000${n}`, steps }),
  )
  const taskList = new TaskList(tasks[0].machine)
  onTestFinished(() => taskList.close())
  await taskList.scan()
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0)
  onTestFinished(() => clock.mockRestore())
  pretend('darwin')
  execFileSync.mockClear()
  for (const { id } of tasks) await analyseTask(taskList, id)
  expect(execFileSync).toHaveBeenCalledTimes(1)
})
