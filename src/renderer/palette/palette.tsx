import { Command as List } from 'cmdk'
import { Search } from 'lucide-react'
import { Dialog as Radix, VisuallyHidden } from 'radix-ui'
import { type ReactNode, useMemo, useState } from 'react'
import { flushSync } from 'react-dom'
import { COMMANDS } from '../actions/commands'
import { resume } from '../actions/resume'
import { openTask } from '../actions/selection'
import { words } from '../language'
import { canResume } from '../state/abilities'
import { newestFirst } from '../state/sections'
import { closeDialog, overview, selectedTask } from '../state/stores'
import { Modal } from '../ui/dialog'
import { Keys } from '../ui/text'
import { holdsEveryWord, isCalled, TaskEntry } from './task-entry'

const MOST_TASKS = 8

interface Entry {
  id: string
  label: string
  shortcut?: string
  run(): unknown
}

function availableEntries(): Entry[] {
  const commands = COMMANDS.flatMap(({ id, keys, bind }): Entry[] => {
    const run = id === 'palette' ? null : bind()
    return run ? [{ id, label: words.command[id], shortcut: keys[0], run }] : []
  })
  const task = selectedTask()
  if (!task || !canResume(task)) return commands
  const handoffs = (overview.get().tools?.agents ?? [])
    .filter((agent) => agent.installed)
    .map(({ id, name }) => ({ id, label: words.palette.handOff(name), run: () => resume(task, id) }))
  return commands.toSpliced(1, 0, ...handoffs)
}

/** The palette closes first, so that a command can move the focus or open a dialog. */
function choose(run: () => unknown): void {
  flushSync(closeDialog)
  run()
}

export function Palette(): ReactNode {
  const [query, setQuery] = useState('')
  const entries = useMemo(availableEntries, [])
  const allTasks = useMemo(() => [...overview.get().tasks.values()].sort(newestFirst), [])
  const commands = entries.filter(({ label }) => holdsEveryWord(label, query))
  const tasks = query.trim() ? allTasks.filter((task) => isCalled(task, query)).slice(0, MOST_TASKS) : []

  return (
    <Modal className="dialog palette">
      <VisuallyHidden.Root>
        <Radix.Title>{words.command.palette}</Radix.Title>
      </VisuallyHidden.Root>
      <List shouldFilter={false} vimBindings={false} loop label={words.command.palette}>
        <div className="palette-input">
          <Search />
          <List.Input value={query} onValueChange={setQuery} placeholder={words.palette.placeholder} />
        </div>
        <List.List className="palette-list" label={words.palette.results}>
          {commands.length > 0 && (
            <List.Group heading={words.palette.commands}>
              {commands.map(({ id, label, shortcut, run }) => (
                <List.Item key={id} className="menu-item" value={id} onSelect={() => choose(run)}>
                  <span className="grow">{label}</span>
                  {shortcut && <Keys shortcut={shortcut} />}
                </List.Item>
              ))}
            </List.Group>
          )}
          {tasks.length > 0 && (
            <List.Group heading={words.list.label}>
              {tasks.map((task) => (
                <TaskEntry key={task.id} task={task} onSelect={() => choose(() => openTask(task.id))} />
              ))}
            </List.Group>
          )}
        </List.List>
        <List.Empty className="palette-empty">{words.palette.empty}</List.Empty>
      </List>
    </Modal>
  )
}
