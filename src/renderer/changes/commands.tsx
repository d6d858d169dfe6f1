import type { ReactNode } from 'react'
import type { CommandRun } from '../../shared/work'
import { words } from '../language'
import { Badge } from '../ui/badge'
import { Fold } from '../ui/fold'
import { OutcomeBadge, STALE } from '../ui/marks'
import { SourceLink } from '../ui/source-link'

const SHOWN_AT_FIRST = 8

function Run({ run }: { run: CommandRun }): ReactNode {
  return (
    <li className="run">
      <div className="sourced">
        <span className="mono clamp grow">{run.command}</span>
        {run.stale && (
          <Badge {...STALE} title={words.changes.staleHelp}>
            {words.tag.stale}
          </Badge>
        )}
        <OutcomeBadge outcome={run.outcome} />
        <SourceLink source={run.source} />
      </div>
      {run.checkOutcome === 'passed' && run.outcome === 'failed' && (
        <p className="muted small">{words.changes.failedAfterCheck}</p>
      )}
      {[...run.failures.entries()].map(([position, { name, error, location }]) => (
        <p key={position} className="failure">
          {name} <span className="muted">{[error, location].filter(Boolean).join(' · ')}</span>
        </p>
      ))}
      {run.changedSince.length > 0 && (
        <p className="muted small">{words.changes.changedSince(run.changedSince.join(', '))}</p>
      )}
    </li>
  )
}

export function Commands({ runs }: { runs: CommandRun[] }): ReactNode {
  const newestFirst = [...runs.entries()].reverse()
  const older = newestFirst.slice(SHOWN_AT_FIRST)
  const list = (shown: typeof newestFirst): ReactNode => (
    <ul className="card">
      {shown.map(([position, run]) => (
        <Run key={position} run={run} />
      ))}
    </ul>
  )
  return (
    <>
      <h2 className="section-title spaced">{words.changes.commands}</h2>
      {runs.length > 0 ? (
        list(newestFirst.slice(0, SHOWN_AT_FIRST))
      ) : (
        <p className="muted">{words.changes.noCommands}</p>
      )}
      {older.length > 0 && <Fold summary={words.changes.olderCommands(older.length)}>{list(older)}</Fold>}
    </>
  )
}
