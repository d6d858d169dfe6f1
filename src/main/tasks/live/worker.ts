// Reading and folding run here, off the thread that serves the window.
import { parentPort, workerData } from 'node:worker_threads'
import { answerCall } from '../../../shared/api-calls'
import { thisMachine } from '../../system/machine'
import { createApi } from './api'
import { App } from './app'
import type { FromWorker, ToWorker } from './worker-client'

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
