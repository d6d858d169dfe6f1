import { ArrowRightLeft, Bot, ChevronDown, Copy, Play } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Task } from '../../shared/task'
import { MAIN_ACTION_ID } from '../actions/focus'
import { withShortcut } from '../actions/keys'
import { copyPrompt, resume, resuming, setResumeAtReset } from '../actions/resume'
import { words } from '../language'
import { awaitsReset, canResume, hasLostItsLog, mainAction } from '../state/abilities'
import { useStore } from '../state/store'
import { useOverview } from '../state/stores'
import { Button } from '../ui/button'
import { Menu, MenuCheck, MenuItem, MenuSection } from '../ui/menu'
import { reasonSetAside } from './status'
import type { TaskProps } from './task-props'

function Receivers({ task }: { task: Task }): ReactNode {
  const agents = useOverview((state) => state.tools?.agents) ?? []
  return (
    <MenuSection label={words.task.handOffHelp}>
      {agents
        .toSorted((a, b) => Number(b.installed) - Number(a.installed))
        .map(({ id, name, installed }) => (
          <MenuItem
            key={id}
            icon={installed ? Bot : Copy}
            hint={installed ? undefined : words.task.copiesNote}
            onSelect={() => resume(task, id)}
          >
            {name}
          </MenuItem>
        ))}
    </MenuSection>
  )
}

export function HandOffMenu({ task, main = false }: { task: Task; main?: boolean }): ReactNode {
  const trigger = (
    <Button
      id={main ? MAIN_ACTION_ID : undefined}
      look={main ? 'primary' : 'plain'}
      icon={ArrowRightLeft}
      disabled={!canResume(task)}
      title={canResume(task) ? undefined : words.problem['still-running']}
    >
      {words.task.handOff}
      <ChevronDown />
    </Button>
  )
  return (
    <Menu trigger={trigger}>
      <Receivers task={task} />
      {main && !hasLostItsLog(task) && (
        <MenuSection label={words.task.retryFails}>
          <MenuItem icon={Play} onSelect={() => resume(task)}>
            {words.task.continueAnyway(task.agentName)}
          </MenuItem>
        </MenuSection>
      )}
    </Menu>
  )
}

function ContinueButton({ task }: { task: Task }): ReactNode {
  const busy = useStore(resuming, (id) => id === task.id)
  const look =
    (task.stalled && !task.continuedIn && !reasonSetAside(task)) || task.group === 'your-turn' ? 'primary' : 'plain'
  const more = <Button look={look} className="icon-only" icon={ChevronDown} aria-label={words.task.moreWays} />
  return (
    <div className="split">
      <Button
        id={MAIN_ACTION_ID}
        look={look}
        icon={Play}
        aria-disabled={busy}
        title={withShortcut(words.task.continueIn(task.agentName), 'mod+enter')}
        onClick={() => resume(task)}
      >
        {words.task.continue}
      </Button>
      <Menu trigger={more}>
        <MenuItem icon={Copy} onSelect={() => copyPrompt(task, 'resume')}>
          {words.command['copy-prompt']}
        </MenuItem>
        {awaitsReset(task, Date.now()) && (
          <MenuCheck checked={task.resumeAtReset} onChange={(wanted) => setResumeAtReset(task, wanted)}>
            {words.task.resumeAtReset}
          </MenuCheck>
        )}
        <Receivers task={task} />
      </Menu>
    </div>
  )
}

export function MainAction({ task, report }: TaskProps): ReactNode {
  switch (mainAction(task, report)) {
    case 'continue':
      return <ContinueButton task={task} />
    case 'hand-off':
      return <HandOffMenu task={task} main />
    case 'remind':
      return (
        <Button look="primary" icon={Copy} onClick={() => copyPrompt(task, 'reminder')}>
          {words.lost.copyReminder}
        </Button>
      )
    case null:
      return null
  }
}
