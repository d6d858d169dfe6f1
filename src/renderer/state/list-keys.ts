import { indexOfKey, type ListItem, taskItems } from './list'
import { markThrough, moveTo, NONE_MARKED, openItem, setFolded, toggleMark, type View } from './view'

interface ListKey {
  key: string
  shift: boolean
  /** Command on macOS, Control elsewhere. */
  mod: boolean
}

const PAGE = 10
const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE,
  PageUp: -PAGE,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
}

function headingAbove(items: readonly ListItem[], at: number): (ListItem & { type: 'heading' }) | undefined {
  return items.slice(0, at + 1).findLast((item) => item.type === 'heading')
}

/** Search results have no headings, and count as one group. */
function markGroup(view: View, items: readonly ListItem[], at: number): View {
  const tasks = view.results ? taskItems(items).map(({ task }) => task) : headingAbove(items, at)?.tasks
  return tasks ? { ...view, marked: new Set(tasks.map((task) => task.id)) } : view
}

function pressOn(view: View, item: ListItem, heading: ListItem | undefined, key: string): View | null {
  if (item.type === 'task') {
    if (key === 'ArrowLeft') return heading ? moveTo(view, heading) : null
    if (key === 'Enter') return openItem(view, item)
    return key === ' ' ? toggleMark(view, item.key) : null
  }
  if (key === 'ArrowLeft' || key === 'ArrowRight') return setFolded(view, item.key, key === 'ArrowLeft')
  return key === 'Enter' || key === ' ' ? setFolded(view, item.key, !item.folded) : null
}

/** What a key does in the task list. Null when it is not one of the list's keys. */
export function pressInList(view: View, items: readonly ListItem[], { key, shift, mod }: ListKey): View | null {
  const at = indexOfKey(items, view.cursor)
  if (mod) return key === 'a' ? markGroup(view, items, at) : null
  if (key === 'Escape' && view.marked.size > 0) return { ...view, marked: NONE_MARKED }
  if (key === 'Escape') return view.query ? { ...view, query: '' } : null

  const move = MOVES[key]
  const item = items[move === undefined ? at : Math.max(0, Math.min(items.length - 1, at + move))]
  if (!item) return null
  if (move === undefined) return pressOn(view, item, headingAbove(items, at), key)
  return shift && item.type === 'task' ? markThrough(view, items, item.key) : moveTo(view, item)
}
