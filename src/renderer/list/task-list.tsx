import { defaultRangeExtractor, type Range, useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type MouseEvent, type ReactNode, useCallback, useEffect, useMemo, useRef } from 'react'
import { LIST_ID } from '../actions/focus'
import { holdsMod } from '../actions/keys'
import { useNow } from '../hooks/use-now'
import { words } from '../language'
import type { ListItem } from '../state/list'
import { pressInList } from '../state/list-keys'
import { useView, view } from '../state/stores'
import { markThrough, moveTo, NONE_MARKED, setFolded, toggleMark, type View } from '../state/view'
import { GroupHeading, TaskRow } from './rows'

const HEIGHTS: Record<ListItem['type'], number> = { group: 32, task: 68 }

function clickOn(state: View, items: ListItem[], item: ListItem, event: MouseEvent): View {
  if (item.type === 'group') return setFolded(moveTo(state, item), item.group, !item.folded)
  if (event.shiftKey) return markThrough(state, items, item.key)
  const onTickBox = event.target instanceof Element && event.target.closest('.row-mark') !== null
  if (onTickBox || holdsMod(event)) return toggleMark(state, item.key)
  return { ...moveTo(state, item), marked: NONE_MARKED }
}

export function TaskList({ items }: { items: ListItem[] }): ReactNode {
  const now = useNow()
  const scroller = useRef<HTMLDivElement>(null)
  const cursor = useView((state) => state.cursor)
  const selected = useView((state) => state.selected)
  const marked = useView((state) => state.marked)
  const cursorAt = useMemo(() => items.findIndex((item) => item.key === cursor), [items, cursor])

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
    scrollPaddingStart: HEIGHTS.group,
  })

  // biome-ignore lint/correctness/useExhaustiveDependencies: follow the cursor, but not rows that shift under it
  useEffect(() => {
    if (cursorAt >= 0) virtualizer.scrollToIndex(cursorAt)
  }, [cursor])

  const onKeyDown = (event: KeyboardEvent): void => {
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
        {virtualizer.getVirtualItems().map(({ index, start, size }) => {
          const item = items[index]
          if (!item) return null
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree keeps focus and takes the keys
            <div
              key={item.key}
              id={`list-item-${index}`}
              className="list-item"
              role="treeitem"
              aria-level={item.type === 'group' ? 1 : 2}
              aria-posinset={item.position}
              aria-setsize={item.of}
              aria-expanded={item.type === 'group' ? !item.folded : undefined}
              aria-selected={marked.size > 0 ? marked.has(item.key) : item.key === selected}
              data-cursor={index === cursorAt}
              style={{ height: size, transform: `translateY(${start}px)` }}
              onClick={(event) => view.update((state) => clickOn(state, items, item, event))}
            >
              {item.type === 'group' ? (
                <GroupHeading group={item.group} tasks={item.tasks} />
              ) : (
                <TaskRow task={item.task} marked={marked.has(item.key)} now={now} />
              )}
            </div>
          )
        })}
      </div>
    </div>
  )
}
