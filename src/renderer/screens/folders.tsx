import type { ReactNode } from 'react'
import type { Diagnosis } from '../../shared/api'
import { useQuery } from '../hooks/use-query'
import { api } from '../host'
import { words } from '../language'
import { useOverview } from '../state/stores'
import { Callout, ProblemText } from '../ui/callout'
import { Dialog } from '../ui/dialog'
import { Fold } from '../ui/fold'
import { ScrollArea } from '../ui/scroll-area'
import { Loaded } from '../ui/states'

const MOST_PROBLEMS = 50

type Folder = Diagnosis['agents'][number]['folders'][number]

function FolderLine({ folder: { path, exists, logs } }: { folder: Folder }): ReactNode {
  return (
    <div className="folder-line">
      <span className="mono grow">{path}</span>
      <span className={logs > 0 ? '' : 'muted'}>{exists ? words.folders.logs(logs) : words.folders.absent}</span>
    </div>
  )
}

function AgentFolders({ agent }: { agent: Diagnosis['agents'][number] }): ReactNode {
  const existing = agent.folders.filter((folder) => folder.exists)
  const shown = existing.length > 0 ? existing : agent.folders.slice(0, 1)
  const others = agent.folders.filter((folder) => !shown.includes(folder))
  const line = (folder: Folder): ReactNode => <FolderLine key={folder.path} folder={folder} />
  return (
    <div>
      <dt>{agent.name}</dt>
      <dd>
        {shown.map(line)}
        {others.length > 0 && <Fold summary={words.folders.more(others.length)}>{others.map(line)}</Fold>}
        {agent.versions.length > 0 && <p className="muted">{words.folders.versions(agent.versions.join(', '))}</p>}
      </dd>
    </div>
  )
}

export function Folders(): ReactNode {
  const extraFolders = useOverview((state) => state.settings.extraFolders)
  const diagnosis = useQuery('diagnosis', api.diagnose, extraFolders)
  return (
    <Loaded query={diagnosis}>
      {({ agents, problems, git, dataFolder }) => (
        <div className="stack">
          <dl className="facts ruled">
            {agents.map((agent) => (
              <AgentFolders key={agent.id} agent={agent} />
            ))}
            <div>
              <dt>git</dt>
              <dd>{git ?? words.problem['git-missing']}</dd>
            </div>
            <div>
              <dt>{words.folders.data}</dt>
              <dd className="mono">{dataFolder}</dd>
            </div>
          </dl>
          {problems.slice(0, MOST_PROBLEMS).map((problem) => (
            <Callout key={problem.message}>
              <ProblemText problem={problem} />
            </Callout>
          ))}
          {problems.length > MOST_PROBLEMS && (
            <p className="muted">{words.common.andMore(problems.length - MOST_PROBLEMS)}</p>
          )}
        </div>
      )}
    </Loaded>
  )
}

export function FoldersDialog(): ReactNode {
  return (
    <Dialog title={words.folders.looked} wide>
      <ScrollArea label={words.folders.looked}>
        <Folders />
      </ScrollArea>
    </Dialog>
  )
}
