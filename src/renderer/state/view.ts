import type { Look } from '../../shared/api'
import type { Hit, Speaker } from '../../shared/archive'
import type { Source } from '../../shared/source'
import type { Project, Task } from '../../shared/task'
import { type Filters, NO_FILTERS, passes } from './filters'
import { indexOfKey, type ListChoices, type ListItem, type Results, taskItems } from './list'
import { sectionKeys } from './sections'

export const TABS = ['handoff', 'lost', 'changes', 'conversation', 'sessions'] as const
export type Tab = (typeof TABS)[number]

export type OpenDialog =
  | { type: 'palette' | 'settings' | 'archive' | 'shortcuts' | 'folders' | 'add-folder' }
  | { type: 'export' | 'check' | 'workspace' | 'link'; task: Task }
  | { type: 'restore' | 'forget'; tasks: Task[] }
  | { type: 'forget-project'; project: Project }
  | { type: 'confirm-resume'; task: Task; agent: string | undefined }
  | { type: 'copy-by-hand'; text: string }

/** What the person has chosen to look at. */
export interface View extends ListChoices {
  selected: string | null
  /** The list item that the arrow keys are on: the selected task, or a heading. */
  cursor: string | null
  /** Tasks ticked for a bulk action. */
  marked: ReadonlySet<string>
  query: string
  speaker: Speaker | null
  /** When the person last looked, while what happened since then is on show. */
  glance: Look | null
  tab: Tab
  details: boolean
  notices: boolean
  /** The record to show in the conversation. A new object each time, so that the same link works twice. */
  jump: { source: Source; marked: string[] } | null
  dialog: OpenDialog | null
}

export const NONE_MARKED: ReadonlySet<string> = new Set()

export const FIRST_VIEW: View = {
  selected: null,
  cursor: null,
  marked: NONE_MARKED,
  query: '',
  filters: NO_FILTERS,
  folds: {},
  results: null,
  speaker: null,
  glance: null,
  tab: 'handoff',
  details: false,
  notices: false,
  jump: null,
  dialog: null,
}

export function select(view: View, id: string | null): View {
  return { ...view, selected: id, cursor: id, jump: id === view.selected ? view.jump : null }
}

function jumpToHit({ source, snippet, marks }: Hit): View['jump'] {
  return { source, marked: marks.map(([from, to]) => snippet.slice(from, to)) }
}

/** Moving to a search result keeps the tab. The conversation, whenever it is shown, is at the words that were found. */
export function moveTo(view: View, item: ListItem): View {
  if (item.type === 'heading') return { ...view, cursor: item.key }
  const moved = select(view, item.key)
  return item.hit ? { ...moved, jump: jumpToHit(item.hit) } : moved
}

export function openItem(view: View, item: ListItem): View {
  const moved = moveTo(view, item)
  return item.type === 'task' && item.hit ? { ...jumpTo(moved, item.hit.source), jump: moved.jump } : moved
}

/** Selects the task after or before the selected one, passing over headings unless they are all there is. */
export function step(view: View, items: readonly ListItem[], by: 1 | -1): View {
  const rows = taskItems(items)
  const at = indexOfKey(rows, view.selected)
  const row = rows[at < 0 ? 0 : at + by]
  const item = rows.length > 0 ? row : items[0]
  return item ? moveTo(view, item) : view
}

export const setFolded = (view: View, key: string, folded: boolean): View => ({
  ...view,
  folds: { ...view.folds, [key]: folded },
})

export const setFilters = (view: View, change: Partial<Filters>): View => ({
  ...view,
  filters: { ...view.filters, ...change },
  marked: NONE_MARKED,
})

/** Ticks are for the rows on show, so they end when a search starts or ends. */
export function setResults(view: View, results: Results | null): View {
  if (results === view.results) return view
  return results && view.results ? { ...view, results } : { ...view, results, speaker: null, marked: NONE_MARKED }
}

export const isFiltered = ({ filters, results }: View): boolean =>
  results !== null || Object.values(filters).some((value) => value !== null)

export const clearFilters = (view: View): View => ({ ...setResults(view, null), query: '', filters: NO_FILTERS })

/** Selects a task and brings its row, which may be its chain's, into the list, whatever hid it. */
export function reveal(view: View, id: string, row: Task, now: number): View {
  const unfiltered = !view.results && passes(row, view.filters, now) ? view : clearFilters(view)
  return select(
    sectionKeys(row).reduce((state, key) => setFolded(state, key, false), unfiltered),
    id,
  )
}

export function toggleMark(view: View, id: string): View {
  const marked = new Set(view.marked)
  if (!marked.delete(id)) marked.add(id)
  return { ...view, marked }
}

/** Ticks every task from the selected one to `id`, and selects that. */
export function markThrough(view: View, items: readonly ListItem[], id: string): View {
  const rows = taskItems(items)
  const to = indexOfKey(rows, id)
  const selectedAt = indexOfKey(rows, view.selected)
  const from = selectedAt < 0 ? to : selectedAt
  const range = rows.slice(Math.min(from, to), Math.max(from, to) + 1).map(({ key }) => key)
  return { ...select(view, id), marked: new Set([...view.marked, ...range]) }
}

/** A record that has no row number may be a notice, so those are switched on to show it. */
export const jumpTo = (view: View, source: Source): View => ({
  ...view,
  tab: 'conversation',
  details: false,
  notices: view.notices || source.row === undefined,
  jump: { source, marked: [] },
})
