import { type ReactNode, useMemo, useState } from 'react'
import { words } from '../language'
import { Button } from './button'
import { type DiffLine, diffLines } from './diff-lines'

const LINES_AT_ONCE = 400
const SIGNS: Record<DiffLine['type'], string> = { added: '+', removed: '−', same: '', hunk: '' }

/** `numbered` is false for an edit taken from a log, which does not say where in the file it was. */
export function DiffView({ patch, numbered = true }: { patch: string; numbered?: boolean }): ReactNode {
  const lines = useMemo(() => diffLines(patch), [patch])
  const [limit, setLimit] = useState(LINES_AT_ONCE)
  if (lines.length === 0) return <p className="diff-note">{words.changes.noDiff}</p>
  return (
    <div className="diff">
      {[...lines.slice(0, limit).entries()].map(([position, { type, before, after, text }]) => (
        <div key={position} className="diff-line" data-type={type}>
          {numbered && <span className="diff-number">{before}</span>}
          {numbered && <span className="diff-number">{after}</span>}
          <span className="diff-sign">{SIGNS[type]}</span>
          <span className="diff-text">{numbered || type !== 'hunk' ? text : '⋯'}</span>
        </div>
      ))}
      {lines.length > limit && (
        <Button look="quiet" onClick={() => setLimit(limit * 4)}>
          {words.changes.moreLines(lines.length - limit)}
        </Button>
      )}
    </div>
  )
}
