import { expect, onTestFinished, test } from 'vitest'
import { LogSync } from '../../src/main/tasks/live/log-sync'
import { TaskList } from '../../src/main/tasks/task-list'
import { scratchFolder } from '../support/files'

test('searching one root again keeps the problems of the others', async () => {
  const taskList = new TaskList({ home: scratchFolder(), platform: process.platform, env: {} })
  onTestFinished(() => taskList.close())
  const broken = new Set(['a', 'b'])
  const roots = [...broken].map((id) => {
    const find = (_path, report) => {
      if (broken.has(id)) report({ code: 'unreadable', file: null, message: id })
      return []
    }
    return { agent: { id, find }, path: scratchFolder() }
  })
  taskList.foundLogs.search(roots)
  broken.delete('a')
  await new LogSync(taskList, {}).scan([roots[0]])
  expect(taskList.foundLogs.problems).toMatchObject([{ message: 'b' }])
})
