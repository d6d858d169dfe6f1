// Reading and folding run here, off the thread that serves the window.
import { setFlagsFromString } from 'node:v8'
import { parentPort, workerData } from 'node:worker_threads'
import { answerCall } from '../../../shared/api-calls'
import { thisMachine } from '../../system/machine'
import { createApi } from './api'
import { App } from './app'
import type { FromWorker, ToWorker } from './worker-messages'

// Left alone, V8 lets garbage pile up to four times the live heap, and keeps doubling the young generation of a thread
// that stays busy. These hold for the whole process.
setFlagsFromString('--heap-growing-percent=30')
setFlagsFromString('--semi-space-growth-factor=1')

const send = (message: FromWorker): void => parentPort?.postMessage(message)
const app = new App(thisMachine(), (update) => send({ type: 'update', update }), workerData.demo === true)
const api = createApi(app)

parentPort?.on('message', async (message: ToWorker) => {
  switch (message.type) {
    case 'call':
      return send({ type: 'answer', id: message.id, answer: await answerCall(api, message.method, message.args) })
    case 'wake':
      return (await app.watcher()).catchUp()
    case 'close':
      await app.close()
      process.exit()
  }
})
