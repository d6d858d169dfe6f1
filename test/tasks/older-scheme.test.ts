import { expect, onTestFinished, test } from 'vitest'
import { FINGERPRINT_SCHEME } from '../../src/main/analysis/fingerprint'
import { setDismissed } from '../../src/main/tasks/dismissals'
import { noteFor } from '../../src/main/tasks/notes'
import { Tracker } from '../../src/main/tasks/tracker'
import { call, result } from '../support/logs/claude-code'
import { scene } from '../support/scene'

const basis = { scheme: 1, length: 12, sum: 7 }

async function opened() {
  const task = scene()
  const tracker = new Tracker(task.machine)
  onTestFinished(() => tracker.close())
  await tracker.scan()
  return { task, tracker, id: task.id }
}

test('edits made under an older fingerprint scheme are kept, and are not called outdated', async () => {
  const { tracker, id } = await opened()
  const lines = [{ lineId: 'mine', heading: 'goal', original: '', text: 'Mind the tax', pinned: true, dropped: false }]
  tracker.user.set('edits', id, { lines, basis })
  const { note } = await noteFor(tracker, id, { language: 'en' })
  expect(note).toMatchObject({ outdated: false, markdown: expect.stringContaining('Mind the tax') })
  expect(tracker.user.get('edits', id)).toMatchObject({ lines, basis: { scheme: FINGERPRINT_SCHEME } })
})

test('such a dismissal holds, and still ends when the turn goes on', async () => {
  const { task, tracker, id } = await opened()
  await setDismissed(tracker, [id], true)
  tracker.user.set('dismissal', id, { ...tracker.user.get('dismissal', id), basis })
  await tracker.scan()
  expect(tracker.row(id).group).toBe('dismissed')
  task.append(result('t3', 'ok'), call('t4', 'Bash', { command: 'make' }))
  await tracker.scan()
  expect(tracker.user.get('dismissal', id)).toBeNull()
})
