import type { ReactNode } from 'react'
import type { Change } from '../../shared/work'
import { useQuery } from '../hooks/use-query'
import { api } from '../host'
import { words } from '../language'
import { useOverview } from '../state/stores'
import { Badge } from '../ui/badge'
import { ProblemText } from '../ui/callout'
import { DiffView } from '../ui/diff-view'
import { Fold } from '../ui/fold'
import { VerdictBadge } from '../ui/marks'
import { SourceLink } from '../ui/source-link'
import { Loading } from '../ui/states'
import { InlineCode } from '../ui/text'

function ChangeDiff({ taskId, path }: { taskId: string; path: string }): ReactNode {
  const revision = useOverview((state) => state.revision)
  const { value: diff, problem } = useQuery(path, () => api.getDiff(taskId, path), revision)
  if (problem) {
    return (
      <p className="diff-note">
        <ProblemText problem={problem} />
      </p>
    )
  }
  if (!diff) return <Loading lines={2} />
  if (diff.binary) return <p className="diff-note">{words.changes.binary}</p>
  return (
    <>
      {diff.patch && diff.from !== 'working-tree' && <p className="diff-note">{words.changes.from[diff.from]}</p>}
      <DiffView patch={diff.patch} numbered={diff.from !== 'log'} />
      {diff.truncated && <p className="diff-note">{words.changes.truncated}</p>}
    </>
  )
}

function AboutChange({ change }: { change: Change }): ReactNode {
  const { verdict, foundIn, renamedFrom, editUnconfirmed, symbols, problem, source } = change
  const sentences = [
    words.verdictHelp[verdict],
    problem && words.problem[problem.code],
    foundIn && words.changes.foundIn[foundIn.type](foundIn.name),
    renamedFrom && words.changes.renamedFrom(renamedFrom),
    editUnconfirmed && words.changes.unconfirmed,
    symbols.length > 0 && words.changes.symbols(symbols.map((name) => `\`${name}\``).join(', ')),
  ]
  return (
    <div className="sourced about-change">
      <span className="muted grow">
        <InlineCode text={sentences.filter(Boolean).join(' ')} />
      </span>
      {source && <SourceLink source={source} />}
    </div>
  )
}

interface ChangeCardProps {
  taskId: string
  change: Change
  /** False where one notice says it for every file. */
  withVerdict: boolean
  defaultOpen: boolean
}

export function ChangeCard({ taskId, change, withVerdict, defaultOpen }: ChangeCardProps): ReactNode {
  const { path, kind, ignored, added, removed, verdict } = change
  const summary = (
    <>
      <span className="mono path" title={path}>
        <bdi>{path}</bdi>
      </span>
      {kind !== 'modified' && <Badge>{words.changes.kind[kind]}</Badge>}
      {ignored && <Badge>{words.changes.ignored}</Badge>}
      <span className="mono diff-size push">
        {Boolean(added) && <span data-tone="good">+{added}</span>}{' '}
        {Boolean(removed) && <span data-tone="bad">−{removed}</span>}
      </span>
      {withVerdict && <VerdictBadge verdict={verdict} />}
    </>
  )
  return (
    <Fold className="card" summary={summary} defaultOpen={defaultOpen}>
      <AboutChange change={change} />
      <ChangeDiff taskId={taskId} path={path} />
    </Fold>
  )
}
