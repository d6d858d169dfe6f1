import type { Agent, Route } from '../agent'
import { presenceInEditor } from '../task-folder/editors'
import { editorStore } from './store'

/** Nothing outside the editor can open a task or send it a prompt. */
const paste = (): Route => ({ command: null, paste: true })

/**
 * Zoo Code carries Roo Code on, and imports its tasks by copying them with their ids. As one agent, the two have one row
 * for such a task. In a custom folder nothing tells Kilo Code's tasks from theirs, so those are read here too.
 */
export const roo: Agent = {
  id: 'roo',
  name: 'Roo/Zoo Code',
  program: null,
  ...editorStore(
    'roo',
    ['roo-cline', 'zoo-code', 'kilo-code'].map((name) => `${name}.customStoragePath`),
  ),
  presence: presenceInEditor,
  start: paste,
  resume: paste,
}
