import type { ReactNode } from 'react'
import { SPEAKERS } from '../../shared/archive'
import { words } from '../language'
import type { Results } from '../state/list'
import { changeView, useOverview, useView } from '../state/stores'
import { Callout, ProblemText } from '../ui/callout'
import { Select } from '../ui/fields'

/** Why the search may have missed something. */
function Gaps({ results }: { results: Results }): ReactNode {
  const { on, filling } = useOverview((state) => state.activity.archive)
  if (results.problem) {
    return (
      <Callout>
        {words.search.failed} <ProblemText problem={results.problem} />
      </Callout>
    )
  }
  return (!on || filling) && <p className="muted">{on ? words.search.filling : words.search.off}</p>
}

export function ResultsBar({ results, count }: { results: Results; count: number }): ReactNode {
  const speaker = useView((state) => state.speaker)
  return (
    <div className="results-bar" data-query={results.query}>
      <div className="row">
        <strong className="grow" role="status">
          {results.more ? words.search.best(count) : words.search.found(count)}
        </strong>
        <Select
          className="chip"
          aria-label={words.search.speaker}
          value={speaker}
          choices={[null, ...SPEAKERS].map((value) => ({ value, label: words.search.by[value ?? 'anyone'] }))}
          onChange={(value) => changeView({ speaker: value })}
        />
      </div>
      <Gaps results={results} />
    </div>
  )
}
