import { Command as List } from 'cmdk'
import { Search } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { type ReactNode, useMemo, useState } from 'react'
import type { Task } from '../../shared/task'
import { setLinked } from '../actions/link'
import { words } from '../language'
import { isCalled, TaskEntry } from '../palette/task-entry'
import { linkCandidates, pairToLink } from '../state/chain'
import { changeView, overview } from '../state/stores'
import { Modal } from '../ui/dialog'

const MOST_SHOWN = 30

export function LinkDialog({ task }: { task: Task }): ReactNode {
  const [query, setQuery] = useState('')
  const candidates = useMemo(() => linkCandidates(task, overview.get().tasks), [task])
  const link = (other: Task): void => {
    const { earlier, later } = pairToLink(task, other, overview.get().tasks)
    changeView({ dialog: null, tab: 'sessions' })
    void setLinked(earlier.id, later.id, true)
  }
  return (
    <Modal className="dialog palette">
      <Radix.Title className="dialog-title truncate">{words.sessions.linkTitle(task.title)}</Radix.Title>
      <List shouldFilter={false} vimBindings={false} loop label={words.sessions.linkField}>
        <div className="palette-input">
          <Search />
          <List.Input value={query} onValueChange={setQuery} placeholder={words.sessions.linkField} />
        </div>
        <List.List className="palette-list" label={words.palette.results}>
          {candidates
            .filter((other) => isCalled(other, query))
            .slice(0, MOST_SHOWN)
            .map((other) => (
              <TaskEntry key={other.id} task={other} onSelect={() => link(other)} />
            ))}
        </List.List>
        <List.Empty className="palette-empty">{words.list.noMatch}</List.Empty>
      </List>
    </Modal>
  )
}
