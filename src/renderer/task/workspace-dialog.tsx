import { type FormEvent, type ReactNode, useId, useState } from 'react'
import { type Problem, toProblem } from '../../shared/problem'
import type { Task } from '../../shared/task'
import { api } from '../host'
import { words } from '../language'
import { closeDialog } from '../state/stores'
import { Button } from '../ui/button'
import { Callout, ProblemText } from '../ui/callout'
import { Dialog } from '../ui/dialog'
import { FolderField } from '../ui/fields'

export function WorkspaceDialog({ task }: { task: Task }): ReactNode {
  const formId = useId()
  const [folder, setFolder] = useState(task.workspace ?? '')
  const [problem, setProblem] = useState<Problem | null>(null)

  const save = (to: string | null): Promise<void> =>
    api.setWorkspace(task.id, to).then(closeDialog, (error: unknown) => setProblem(toProblem(error)))
  const submit = (event: FormEvent): void => {
    event.preventDefault()
    void save(folder)
  }
  const footer = (
    <>
      <Button look="quiet" className="pull" onClick={() => save(null)}>
        {words.workspace.reset}
      </Button>
      <Button onClick={closeDialog}>{words.common.cancel}</Button>
      <Button look="primary" type="submit" form={formId} disabled={!folder.trim()}>
        {words.common.save}
      </Button>
    </>
  )
  return (
    <Dialog title={words.workspace.title} footer={footer}>
      <p className="muted">{words.workspace.help}</p>
      <form id={formId} onSubmit={submit}>
        <FolderField label={words.details.workspace} value={folder} onChange={setFolder} />
      </form>
      {problem && (
        <Callout tone="bad">
          <ProblemText problem={problem} />
        </Callout>
      )}
    </Dialog>
  )
}
