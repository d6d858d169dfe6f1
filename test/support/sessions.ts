// Several sessions in one home folder, each at its own time.
import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { TaskList } from '../../src/main/tasks/task-list'
import { scratchFolder } from './files'
import * as claude from './logs/claude-code'
import * as codex from './logs/codex'

export function sessionsIn(workspace = '/work/shop', home = scratchFolder()) {
  const now = Date.now()
  let count = 0
  const nextId = () => `0000000${++count}-0000-4000-8000-000000000000`
  /** A second apart. A step that has a time keeps it, as in a copied history. */
  const timed = (steps, minutesAgo) =>
    steps
      .flat(3)
      .map((step, at) => ({ timestamp: new Date(now - minutesAgo * 60_000 + at * 1000).toISOString(), ...step }))
  function saved(agent, sessionId, file, steps) {
    const at = new Date(steps.at(-1).timestamp)
    utimesSync(file, at, at)
    return { id: `${agent}:${sessionId}`, sessionId, file, steps }
  }
  const machine = { home, platform: process.platform, env: { PATH: process.env.PATH } }
  return {
    home,
    workspace,
    machine,
    edit: (path, before = 'a', after = 'b') => [
      claude.call('e', 'Edit', { file_path: join(workspace, path), old_string: before, new_string: after }),
      claude.result('e', 'Updated.'),
    ],
    claude(minutesAgo, steps, { folder = workspace, branch = 'main', sessionId = nextId() } = {}) {
      const all = timed(steps, minutesAgo).map((step) => ({ ...step, gitBranch: branch }))
      return saved('claude-code', sessionId, claude.writeClaudeLog(home, folder, all, sessionId), all)
    },
    codex(minutesAgo, steps, more = {}) {
      const id = nextId()
      const all = timed([codex.meta({ id, cwd: workspace, git: { branch: 'main' }, ...more }), steps], minutesAgo)
      return saved('codex', id, codex.writeRollout(home, codex.codexRecords(all), id), all)
    },
    async open() {
      const taskList = new TaskList(machine)
      onTestFinished(() => taskList.close())
      await taskList.scan()
      return taskList
    },
  }
}
