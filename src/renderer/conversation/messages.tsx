import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef } from 'react'
import type { Source } from '../../shared/source'
import type { TaskReport } from '../../shared/task'
import { words } from '../language'
import { useOverview } from '../state/stores'
import { Button } from '../ui/button'
import { Callout, ProblemText } from '../ui/callout'
import { ScrollArea } from '../ui/scroll-area'
import { highlight } from './highlight'
import { Message } from './message'
import { type Target, useJump } from './use-jump'
import { useRows } from './use-rows'

const TYPICAL_ROW_HEIGHT = 48
const NEAR_END = 8

/** Where the view is held while rows load, change height or are added. The person's own scrolling lets it go. */
export type Anchor = { index: number } | 'end' | null

const EDGES: Record<string, Anchor> = { Home: { index: 0 }, End: 'end' }

function middleOf(shown: Element | Range): number {
  const { top, height } = shown.getBoundingClientRect()
  return top + height / 2
}

interface MessagesProps {
  report: TaskReport
  notices: boolean
  count: number
  anchor: Anchor
  onAnchor(anchor: Anchor): void
  target: Target | null
  onTarget(target: Target | null): void
  /** Is told which record is in the middle of the view. */
  middleRow: RefObject<Source | null>
}

export function Messages(props: MessagesProps): ReactNode {
  const { report, notices, count, anchor, onAnchor, target, onTarget, middleRow } = props
  const scroller = useRef<HTMLElement>(null)
  const revision = useOverview((state) => state.revision)
  useJump(report.id, notices, onTarget)
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => TYPICAL_ROW_HEIGHT,
    initialOffset: count * TYPICAL_ROW_HEIGHT,
    overscan: 8,
    paddingStart: 8,
    paddingEnd: 12,
    useFlushSync: false,
  })
  const items = virtualizer.getVirtualItems()
  const height = virtualizer.getTotalSize()
  const { rowAt, problem, reload } = useRows({
    taskId: report.id,
    notices,
    revision: `${revision} ${count}`,
    first: items[0]?.index ?? 0,
    last: items.at(-1)?.index ?? -1,
  })

  useEffect(() => {
    middleRow.current = rowAt(items[items.length >> 1]?.index ?? 0)?.source ?? null
  })

  const place = useRef<Range | undefined>(undefined)
  useLayoutEffect(() => {
    if (scroller.current) place.current = highlight(scroller.current, target?.marked ?? [])
  })

  const isTargetDrawn = items.some(({ index }) => index === target?.index && rowAt(index))
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of height moves the anchored row
  useLayoutEffect(() => {
    const frame = scroller.current
    if (!frame || !anchor) return
    // A row may be taller than the view, so it is the words that are brought to the middle.
    if (anchor === target && place.current) frame.scrollBy({ top: middleOf(place.current) - middleOf(frame) })
    else frame.scrollTo({ top: anchor === 'end' ? height : virtualizer.getOffsetForIndex(anchor.index, 'center')?.[0] })
  }, [anchor, height, isTargetDrawn, virtualizer.scrollRect?.height])

  const holdEndIfThere = (): void => {
    if (anchor === null && virtualizer.isAtEnd(NEAR_END)) onAnchor('end')
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    // The browser's own Home and End glide to where the edge was before its rows were measured.
    const edge = EDGES[event.key] ?? null
    if (edge) event.preventDefault()
    onAnchor(edge)
  }
  return (
    <>
      {problem && (
        <Callout tone="bad" actions={<Button onClick={reload}>{words.common.retry}</Button>}>
          <ProblemText problem={problem} />
        </Callout>
      )}
      <ScrollArea
        ref={scroller}
        className="messages"
        label={words.tab.conversation}
        onWheel={({ deltaY }) => (deltaY < 0 || anchor !== 'end') && onAnchor(null)}
        onPointerDown={() => onAnchor(null)}
        onKeyDown={onKeyDown}
        onScrollEnd={holdEndIfThere}
      >
        <div className="virtual" style={{ height }}>
          {items.map(({ index, start, size }) => {
            const row = rowAt(index)
            return (
              <div
                key={index}
                ref={virtualizer.measureElement}
                data-index={index}
                aria-current={index === target?.index || undefined}
                style={{ transform: `translateY(${start}px)`, height: row ? undefined : size }}
              >
                {row ? (
                  <Message
                    row={row}
                    agentName={report.agentName}
                    taskId={report.id}
                    index={index}
                    notices={notices}
                    sought={index === target?.index ? target.marked : undefined}
                    revealable={!report.archived}
                  />
                ) : (
                  <div className="message-blank" />
                )}
              </div>
            )
          })}
        </div>
      </ScrollArea>
    </>
  )
}
