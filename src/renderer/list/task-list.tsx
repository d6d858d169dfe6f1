import { defaultRangeExtractor, type Range, useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type MouseEvent, type ReactNode, useCallback, useEffect, useMemo, useRef } from 'react'
import { focusTab, LIST_ID } from '../actions/focus'
import { holdsMod } from '../actions/keys'
import { useNow } from '../hooks/use-now'
import { words } from '../language'
import { indexOfKey, type ListItem } from '../state/list'
import { pressInList } from '../state/list-keys'
import { useOverview, useView, view } from '../state/stores'
import { markThrough, moveTo, NONE_MARKED, openItem, setFolded, toggleMark, type View } from '../state/view'
import { SectionHeading } from './section-heading'
import { TaskRow } from './task-row'

/** A row with a question or a snippet is taller, and is measured. */
const HEIGHTS: Record<ListItem['type'], number> = { heading: 32, task: 68 }

function clickOn(state: View, items: ListItem[], item: ListItem, event: MouseEvent): View {
  if (item.type === 'heading') return setFolded(moveTo(state, item), item.key, !item.folded)
  if (event.shiftKey) return markThrough(state, items, item.key)
  const onTickBox = event.target instanceof Element && event.target.closest('.row-mark') !== null
  if (onTickBox || holdsMod(event)) return toggleMark(state, item.key)
  return { ...openItem(state, item), marked: NONE_MARKED }
}

export function TaskList({ items }: { items: ListItem[] }): ReactNode {
  const now = useNow()
  const scroller = useRef<HTMLDivElement>(null)
  const cursor = useView((state) => state.cursor)
  const selected = useView((state) => state.selected)
  const marked = useView((state) => state.marked)
  const cursorAt = useMemo(() => indexOfKey(items, cursor), [items, cursor])
  const selectedAt = useMemo(() => indexOfKey(items, selected), [items, selected])
  const byProject = useOverview((state) => state.settings.groupBy === 'project')

  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => HEIGHTS[items[index]?.type ?? 'task'],
    getItemKey: useCallback((index: number) => items[index]?.key ?? index, [items]),
    // The row under the cursor stays in the page when scrolled away, since screen readers are pointed at it.
    rangeExtractor: useCallback(
      (range: Range) => [...new Set([...defaultRangeExtractor(range), Math.max(cursorAt, 0)])].sort((a, b) => a - b),
      [cursorAt],
    ),
    overscan: 6,
    scrollPaddingStart: HEIGHTS.heading,
    useFlushSync: false,
  })

  // biome-ignore lint/correctness/useExhaustiveDependencies: follow the cursor, but not rows that shift under it
  useEffect(() => {
    if (cursorAt >= 0) virtualizer.scrollToIndex(cursorAt)
  }, [cursor, byProject])

  const query = useView((state) => state.results?.query ?? null)
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new search starts at its best result, and the list at the cursor
  useEffect(() => {
    virtualizer.scrollToIndex(query === null ? Math.max(cursorAt, 0) : 0)
  }, [query])

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'ArrowRight' && items[cursorAt]?.type === 'task') focusTab()
    const next = pressInList(view.get(), items, { key: event.key, shift: event.shiftKey, mod: holdsMod(event) })
    if (next === null) return
    event.preventDefault()
    view.update(() => next)
  }

  return (
    <div
      ref={scroller}
      id={LIST_ID}
      className="task-list"
      role="tree"
      tabIndex={0}
      aria-label={words.list.label}
      aria-multiselectable="true"
      aria-activedescendant={cursorAt < 0 ? undefined : `list-item-${cursorAt}`}
      data-marking={marked.size > 0}
      onKeyDown={onKeyDown}
    >
      <div className="virtual" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const item = items[index]
          if (!item) return null
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree keeps focus and takes the keys
            <div
              key={item.key}
              ref={virtualizer.measureElement}
              data-index={index}
              id={`list-item-${index}`}
              className="list-item"
              role="treeitem"
              aria-level={item.level}
              aria-posinset={item.position}
              aria-setsize={item.of}
              aria-expanded={item.type === 'heading' ? !item.folded : undefined}
              aria-selected={marked.size > 0 ? marked.has(item.key) : index === selectedAt}
              data-cursor={index === cursorAt}
              style={{ transform: `translateY(${start}px)` }}
              onClick={(event) => view.update((state) => clickOn(state, items, item, event))}
            >
              {item.type === 'heading' ? (
                <SectionHeading heading={item.heading} tasks={item.tasks} />
              ) : (
                <TaskRow
                  task={item.task}
                  hit={item.hit}
                  showsProject={!byProject || item.level === 1}
                  marked={marked.has(item.key)}
                  now={now}
                />
              )}
            </div>
          )
        })}
      </div>
    </div>
  )
}
