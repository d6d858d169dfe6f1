import { Fragment, type ReactNode } from 'react'
import type { TaskReport } from '../../shared/task'
import { words } from '../language'
import { Badge } from '../ui/badge'
import { Callout } from '../ui/callout'
import { SourceLink } from '../ui/source-link'
import { InlineCode } from '../ui/text'
import { FileList } from './file-list'

/** The task's commits with their files, and what became of them. */
export function Commits({ report }: { report: TaskReport }): ReactNode {
  const { from, commits, failedPush, pullRequest } = report.delivery
  const notPushed = from === 'git' ? words.changes.notPushed : words.changes.noPushInLog
  return (
    <>
      {commits.length > 0 && (
        <h2 className="section-title spaced">{from === 'git' ? words.changes.commits : words.changes.loggedCommits}</h2>
      )}
      {pullRequest && (
        <div className="sourced">
          <span className="grow">
            <InlineCode text={words.changes.pullRequest(pullRequest.url)} />
          </span>
          {pullRequest.source && <SourceLink source={pullRequest.source} />}
        </div>
      )}
      {failedPush && <Callout actions={<SourceLink source={failedPush} />}>{words.changes.pushFailed}</Callout>}
      {[...commits.entries()].map(([position, { hash, subject, files, pushed, source }]) => (
        <Fragment key={hash ?? position}>
          <div className="sourced">
            {hash && <span className="mono muted">{hash}</span>}
            <span className="grow">{subject}</span>
            <Badge>{pushed ? words.changes.pushed : notPushed}</Badge>
            {source && <SourceLink source={source} />}
          </div>
          <FileList report={report} changes={report.changes.filter(({ path }) => files.includes(path))} />
        </Fragment>
      ))}
    </>
  )
}
