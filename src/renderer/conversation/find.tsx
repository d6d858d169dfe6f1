import { ChevronDown, ChevronUp, Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { FIND_ID, focusTab } from '../actions/focus'
import { formatNumber } from '../format'
import { useQuery } from '../hooks/use-query'
import { api } from '../host'
import { words } from '../language'
import { IconButton } from '../ui/button'
import type { Target } from './use-jump'

interface FindProps {
  taskId: string
  notices: boolean
  /** The number of rows. Null until it is known. */
  count: number | null
  onTarget(target: Target | null): void
}

export function Find({ taskId, notices, count, onTarget }: FindProps): ReactNode {
  const [typed, setTyped] = useState('')
  const [at, setAt] = useState(0)
  const text = typed.trim()
  const { value: found, problem } = useQuery(
    text && count !== null ? taskId : null,
    async () => ({ text, of: `${notices} ${text}`, rows: await api.findInTask(taskId, text, notices) }),
    `${text} ${notices} ${count}`,
  )
  const rows = found?.rows ?? []

  const goTo = (position: number): void => {
    const index = rows[position]
    setAt(position)
    onTarget(found && index !== undefined ? { index, marked: [found.text] } : null)
  }
  const step = (by: 1 | -1): void => goTo((at + by + rows.length) % Math.max(rows.length, 1))

  // New words start at their first match. New rows leave the place alone.
  const shownFor = useRef<string | undefined>(undefined)
  useEffect(() => {
    if (shownFor.current === found?.of) return
    shownFor.current = found?.of
    goTo(0)
  })

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Enter') step(event.shiftKey ? -1 : 1)
    else if (event.key === 'Escape') focusTab()
  }
  const position =
    rows.length > 0 ? words.find.position(formatNumber(at + 1), formatNumber(rows.length)) : words.find.none
  return (
    <>
      <search className="search-box find" aria-label={words.command.find}>
        <Search />
        <input
          id={FIND_ID}
          type="search"
          autoComplete="off"
          spellCheck={false}
          aria-label={words.command.find}
          placeholder={count === null ? '' : words.find.placeholder(count)}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onFocus={(event) => event.target.select()}
          onKeyDown={onKeyDown}
        />
        <span className="muted small" role="status" title={problem?.message}>
          {problem ? words.problem[problem.code] : found && position}
        </span>
      </search>
      {text && (
        <span className="find-steps">
          <IconButton
            icon={ChevronUp}
            label={words.find.previous}
            shortcut="shift+enter"
            disabled={rows.length === 0}
            onClick={() => step(-1)}
          />
          <IconButton
            icon={ChevronDown}
            label={words.find.next}
            shortcut="enter"
            disabled={rows.length === 0}
            onClick={() => step(1)}
          />
        </span>
      )}
    </>
  )
}
