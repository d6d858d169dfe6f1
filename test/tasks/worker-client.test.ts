import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { connectToWorker } from '../../src/main/tasks/live/worker-client'
import { scratchFolder, writeFiles } from '../support/files'

test('a crashed worker fails the call in hand, restarts, and asks the window to load again', async () => {
  // The real worker, with a way to make it die.
  const source = `import { parentPort } from 'node:worker_threads'
    import ${JSON.stringify(pathToFileURL('out/main/worker.js').href)}
    parentPort.on('message', ({ method }) => { if (method === 'crash') process.exit(1) })`
  const script = pathToFileURL(join(writeFiles(scratchFolder(), { 'worker.mjs': source }), 'worker.mjs'))
  const connection = connectToWorker({ script })
  onTestFinished(() => connection.close())
  const updates = []
  connection.subscribe((update) => updates.push(update.type))

  expect(await connection.call('crash', [])).toMatchObject({
    ok: false,
    problem: { message: expect.stringContaining('The reader stopped') },
  })
  expect(await connection.call('getOverview', [])).toMatchObject({ ok: true, value: { tasks: [] } })
  expect(await connection.call('getReport', [7])).toMatchObject({ ok: false, problem: { code: 'bad-request' } })
  expect(updates).toContain('reset')
})
