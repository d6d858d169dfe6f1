import { basename, join } from 'node:path'
import { app, BrowserWindow, clipboard, dialog, type IpcMainInvokeEvent, ipcMain } from 'electron'
import * as v from 'valibot'
import type { Answer, Connection } from '../../../shared/api'
import { CHANNELS } from '../../../shared/channels'
import { ProblemError, throwProblem, toProblem } from '../../../shared/problem'
import { saveFile } from '../../system/save-file'
import { isOurs } from './origin'
import type { MainWindow } from './window'

/** The window whose own top-level page sent this. Call it before any await: the frame may be gone by then. */
function trustedWindow({ sender, senderFrame }: IpcMainInvokeEvent): BrowserWindow {
  const window = senderFrame?.parent === null && isOurs(senderFrame.url) && BrowserWindow.fromWebContents(sender)
  if (!window) throw new ProblemError('bad-request', null, 'Carryover answers only its own page.')
  return window
}

/** A thrown error would reach the page without its code, so every outcome travels as an `Answer`. */
function handle<Args>(
  channel: string,
  schema: v.GenericSchema<unknown, Args>,
  act: (args: Args, window: BrowserWindow) => unknown,
): void {
  ipcMain.handle(channel, async (event, ...args): Promise<Answer> => {
    try {
      const window = trustedWindow(event)
      const parsed = v.safeParse(schema, args)
      if (!parsed.success) throw new ProblemError('bad-request', null, `${channel} got the wrong arguments.`)
      return { ok: true, value: await act(parsed.output, window) }
    } catch (error) {
      return { ok: false, problem: toProblem(error) }
    }
  })
}

async function saveAs([fileName, content]: [string, string], window: BrowserWindow): Promise<string | null> {
  const defaultPath = join(app.getPath('downloads'), basename(fileName))
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  if (canceled) return null
  try {
    saveFile(filePath, content)
    return filePath
  } catch (error) {
    return throwProblem(toProblem(error, filePath))
  }
}

async function chooseFolder(_args: [], window: BrowserWindow): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: app.getPath('home'),
    // Agents keep their logs in hidden folders.
    properties: ['openDirectory', 'showHiddenFiles'],
  })
  return filePaths[0] ?? null
}

export function serveIpc(connection: Connection, window: MainWindow): void {
  handle(CHANNELS.call, v.tuple([v.string(), v.array(v.unknown())]), async ([method, args]) => {
    const answer = await connection.call(method, args)
    return answer.ok ? answer.value : throwProblem(answer.problem)
  })
  handle(CHANNELS.copyText, v.tuple([v.string()]), ([text]) => clipboard.writeText(text))
  handle(CHANNELS.saveFile, v.tuple([v.string(), v.string()]), saveAs)
  handle(CHANNELS.chooseFolder, v.tuple([]), chooseFolder)
  handle(CHANNELS.listening, v.tuple([]), () => window.pageIsListening())
  connection.subscribe((update) => window.publish(update))
}
