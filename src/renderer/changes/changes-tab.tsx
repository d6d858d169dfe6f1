import { GitBranch } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskReport } from '../../shared/task'
import type { Repository } from '../../shared/work'
import { words } from '../language'
import { isWorkspaceProblem } from '../task/task-notices'
import { Callout, ProblemText } from '../ui/callout'
import { ScrollArea } from '../ui/scroll-area'
import { InlineCode } from '../ui/text'
import { Commands } from './commands'
import { Commits } from './commits'
import { FileList } from './file-list'

const short = (commit: string): string => commit.slice(0, 7)

function RepositoryNotices({ repository }: { repository: Repository }): ReactNode {
  const { problem, branch, head, previousBranch, previousHead, operation, standIn } = repository
  const notices = [
    standIn && words.changes.standIn(standIn),
    operation && words.changes.operation(operation),
    previousBranch && words.changes.branchChanged(previousBranch, branch ?? words.changes.detached),
    previousHead && head && words.changes.headMoved(short(previousHead), short(head)),
  ]
  return (
    <>
      {/* A missing workspace is already announced above the tabs. */}
      {problem && !isWorkspaceProblem(problem.code) && (
        <Callout>
          <ProblemText problem={problem} />
        </Callout>
      )}
      {notices.map(
        (text) =>
          text && (
            <Callout key={text} icon={GitBranch}>
              <InlineCode text={text} />
            </Callout>
          ),
      )}
    </>
  )
}

export function ChangesTab({ report }: { report: TaskReport }): ReactNode {
  const { changes, repository, commands, delivery } = report
  const { branch, head, moreUnclaimed, problem } = repository
  const inCommits = new Set(delivery.commits.flatMap(({ files }) => files))
  const isSplit = delivery.from === 'log' && delivery.commits.length > 0
  const earlier = isSplit ? changes.filter(({ path }) => !delivery.uncommitted.includes(path)) : []
  const open = changes.filter((change) => !inCommits.has(change.path) && !earlier.includes(change))
  return (
    <ScrollArea label={words.tab.changes}>
      <div className="page stack">
        <RepositoryNotices repository={repository} />
        <div className="row">
          <h2 className="section-title grow">
            {earlier.length > 0 && open.length > 0 ? words.changes.afterCommit : words.changes.files}
          </h2>
          {head && (
            <span className="row muted mono">
              <GitBranch />
              {branch ?? words.changes.detached} · {short(head)}
            </span>
          )}
        </div>
        {changes.length === 0 && <p className="muted">{problem ? words.changes.noEdits : words.changes.none}</p>}
        <FileList report={report} changes={open} opensFirst />
        {moreUnclaimed > 0 && <p className="muted">{words.changes.moreUnclaimed(moreUnclaimed)}</p>}
        <Commits report={report} />
        {earlier.length > 0 && <h2 className="section-title spaced">{words.changes.beforeCommit}</h2>}
        <FileList report={report} changes={earlier} />
        <Commands runs={commands} />
      </div>
    </ScrollArea>
  )
}
