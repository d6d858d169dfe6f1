import type { Answer, Api, Connection, Unsubscribe } from './api'

/** What a native menu, the tray or a notification asks of the window. */
export type WindowCommand =
  | { type: 'open-task'; taskId: string }
  | { type: 'palette' | 'search' | 'settings' | 'shortcuts' }
  | { type: 'continue' | 'restore-all' | 'copy-note' | 'export-note' | 'dismiss' }

/** What the preload exposes as `window.carryover`. In a browser it is absent, and the page uses HTTP. */
export interface DesktopBridge {
  api: { [Method in keyof Api]: (...args: unknown[]) => Promise<Answer> }
  subscribe: Connection['subscribe']
  onCommand(listener: (command: WindowCommand) => void): Unsubscribe
  copyText(text: string): Promise<Answer<void>>
  /** Asks where to save. The value is the path, or null when the person cancels. */
  saveFile(fileName: string, content: string): Promise<Answer<string | null>>
  chooseFolder(): Promise<Answer<string | null>>
}

/**
 * The browser host's routes. The printed address carries `#token=…`, and every request to these routes sends it as
 * `Authorization: Bearer …`.
 */
export const WEB_ROUTES = {
  /** POST `/api/<method>` with the arguments as a JSON list. The body of the response is an `Answer`. */
  call: '/api/',
  /** GET. A stream of `Update`s, one JSON value a line. Blank lines keep it alive. */
  updates: '/updates',
} as const
