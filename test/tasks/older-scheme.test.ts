import { expect, onTestFinished, test } from 'vitest'
import { FINGERPRINT_SCHEME } from '../../src/main/analysis/fingerprint'
import { setDismissed } from '../../src/main/tasks/operations/dismiss'
import { noteFor } from '../../src/main/tasks/operations/notes'
import { TaskList } from '../../src/main/tasks/task-list'
import { call, result } from '../support/logs/claude-code'
import { scene } from '../support/scene'

const basis = { scheme: 1, length: 12, sum: 7 }

async function opened() {
  const task = scene()
  const taskList = new TaskList(task.machine)
  onTestFinished(() => taskList.close())
  await taskList.scan()
  return { task, taskList, id: task.id }
}

test('edits made under an older fingerprint scheme are kept, and are not called outdated', async () => {
  const { taskList, id } = await opened()
  const lines = [{ lineId: 'mine', heading: 'goal', original: '', text: 'Mind the tax', pinned: true, dropped: false }]
  taskList.user.set('edits', id, { lines, basis })
  const { note } = await noteFor(taskList, id, { language: 'en' })
  expect(note).toMatchObject({ outdated: false, markdown: expect.stringContaining('Mind the tax') })
  expect(taskList.user.get('edits', id)).toMatchObject({ lines, basis: { scheme: FINGERPRINT_SCHEME } })
})

test('such a dismissal holds, and still ends when the turn goes on', async () => {
  const { task, taskList, id } = await opened()
  await setDismissed(taskList, [id], true)
  taskList.user.set('dismissal', id, { ...taskList.user.get('dismissal', id), basis })
  await taskList.scan()
  expect(taskList.row(id).group).toBe('dismissed')
  task.append(result('t3', 'ok'), call('t4', 'Bash', { command: 'make' }))
  await taskList.scan()
  expect(taskList.user.get('dismissal', id)).toBeNull()
})
