import type { ReactNode } from 'react'
import type { Task } from '../../shared/task'
import { resume } from '../actions/resume'
import { words } from '../language'
import { closeDialog } from '../state/stores'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'

export function ConfirmResumeDialog({ task, agent }: { task: Task; agent: string | undefined }): ReactNode {
  const confirm = (): void => {
    closeDialog()
    void resume(task, agent, true)
  }
  const footer = (
    <>
      <Button onClick={closeDialog}>{words.common.cancel}</Button>
      <Button look="primary" onClick={confirm}>
        {agent ? words.confirm.handOff : words.confirm.continue}
      </Button>
    </>
  )
  return (
    <Dialog title={words.confirm.title(task.agentName)} footer={footer}>
      <p>{words.confirm.help(task.agentName)}</p>
    </Dialog>
  )
}
