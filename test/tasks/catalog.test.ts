import { expect, onTestFinished, test } from 'vitest'
import { Follower } from '../../src/main/tasks/live/follower'
import { Tracker } from '../../src/main/tasks/tracker'
import { scratchFolder } from '../support/files'

test('searching one root again keeps the problems of the others', async () => {
  const tracker = new Tracker({ home: scratchFolder(), platform: process.platform, env: {} })
  onTestFinished(() => tracker.close())
  const broken = new Set(['a', 'b'])
  const roots = [...broken].map((id) => {
    const find = (_path, report) => {
      if (broken.has(id)) report({ code: 'unreadable', file: null, message: id })
      return []
    }
    return { agent: { id, find }, path: scratchFolder() }
  })
  tracker.catalog.search(roots)
  broken.delete('a')
  await new Follower(tracker, {}).scan([roots[0]])
  expect(tracker.catalog.problems).toMatchObject([{ message: 'b' }])
})
