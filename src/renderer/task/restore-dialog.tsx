import { CircleCheck, Play, TriangleAlert } from 'lucide-react'
import { type FormEvent, type ReactNode, useId, useState } from 'react'
import type { Task } from '../../shared/task'
import { copy } from '../actions/feedback'
import { type Restored, restore } from '../actions/restore'
import { formatAge } from '../format'
import { words } from '../language'
import { closeDialog, useOverview } from '../state/stores'
import { Button } from '../ui/button'
import { ProblemText } from '../ui/callout'
import { Dialog } from '../ui/dialog'
import { ScrollArea } from '../ui/scroll-area'
import { statusLabel } from './status'

function OutcomeText({ task, outcome }: { task: Task; outcome: Restored }): ReactNode {
  const demo = useOverview((state) => state.activity.demo)
  switch (outcome.type) {
    case 'opening':
      return words.restore.opening
    case 'maybe-running':
      return words.restore.maybeRunning(task.agentName)
    case 'opened':
      return (outcome.prompt === null ? words.restore.opened : words.restore.openedPaste)(outcome.terminal)
    case 'not-opened':
      if (outcome.problem) return <ProblemText problem={outcome.problem} />
      return demo ? words.restore.sample : words.restore.byHand(task.agentName)
  }
}

function Outcome({ task, outcome, confirm }: { task: Task; outcome: Restored; confirm(): void }): ReactNode {
  const prompt = 'prompt' in outcome && outcome.prompt
  const copied = { tone: 'done', text: words.toast.prompt.resume(task.agentName) } as const
  return (
    <div className="restore-outcome">
      {outcome.type === 'opened' && <CircleCheck className="status-icon" data-tone="good" />}
      {outcome.type !== 'opened' && outcome.type !== 'opening' && (
        <TriangleAlert className="status-icon" data-tone="warn" />
      )}
      <span className="grow">
        <OutcomeText task={task} outcome={outcome} />
      </span>
      {prompt && <Button onClick={() => copy(prompt, copied)}>{words.restore.copy}</Button>}
      {outcome.type === 'maybe-running' && <Button onClick={confirm}>{words.confirm.continue}</Button>}
    </div>
  )
}

/** `tasks` stay as they were when it opened, so that no row moves while the sessions start. */
export function RestoreDialog({ tasks }: { tasks: Task[] }): ReactNode {
  const formId = useId()
  const [ticked, setTicked] = useState<ReadonlySet<string>>(() => new Set(tasks.map(({ id }) => id)))
  const [outcomes, setOutcomes] = useState<Readonly<Record<string, Restored>>>({})
  const busy = Object.values(outcomes).some(({ type }) => type === 'opening')

  const tick = (id: string, on: boolean): void =>
    setTicked((ids) => new Set(on ? [...ids, id] : [...ids].filter((other) => other !== id)))
  const record = (id: string, outcome: Restored): void => setOutcomes((known) => ({ ...known, [id]: outcome }))
  const reopen = async (chosen: Task[], confirmed: boolean): Promise<void> => {
    for (const { id } of chosen) record(id, { type: 'opening' })
    for (const task of chosen) {
      record(task.id, await restore(task, confirmed))
      tick(task.id, false)
    }
  }
  const isOver = ticked.size === 0 && Object.keys(outcomes).length > 0
  const submit = (event: FormEvent): void => {
    event.preventDefault()
    if (isOver) closeDialog()
    else if (!busy)
      void reopen(
        tasks.filter(({ id }) => ticked.has(id)),
        false,
      )
  }
  const footer = (
    <>
      {!isOver && <Button onClick={closeDialog}>{busy ? words.common.close : words.common.cancel}</Button>}
      <Button
        look="primary"
        type="submit"
        form={formId}
        icon={isOver ? undefined : Play}
        aria-disabled={!isOver && (busy || ticked.size === 0)}
      >
        {isOver ? words.restore.done : words.restore.submit(ticked.size)}
      </Button>
    </>
  )
  return (
    <Dialog title={words.restore.title} footer={footer} wide>
      <p className="muted">{words.restore.help}</p>
      <ScrollArea className="card" label={words.restore.title} tabIndex={-1}>
        <form id={formId} onSubmit={submit}>
          {tasks.map((task) => {
            const outcome = outcomes[task.id]
            const isFixed = busy || outcome?.type === 'opened'
            return (
              <div key={task.id} className="restore-row">
                <label className="option">
                  <input
                    type="checkbox"
                    checked={ticked.has(task.id)}
                    aria-disabled={isFixed}
                    onChange={(event) => isFixed || tick(task.id, event.target.checked)}
                  />
                  <strong className="truncate">{task.title || words.task.untitled}</strong>
                  <span className="muted truncate" title={task.workspace ?? undefined}>
                    {[statusLabel(task), formatAge(task.updatedAt, Date.now()), task.agentName, task.workspace]
                      .filter(Boolean)
                      .join(' · ')}
                  </span>
                </label>
                <div role="status">
                  {outcome && <Outcome task={task} outcome={outcome} confirm={() => reopen([task], true)} />}
                </div>
              </div>
            )
          })}
        </form>
      </ScrollArea>
    </Dialog>
  )
}
