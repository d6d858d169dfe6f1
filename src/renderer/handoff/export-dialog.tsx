import { Download } from 'lucide-react'
import { type FormEvent, type ReactNode, useId, useState } from 'react'
import type { Task } from '../../shared/task'
import { exportNote } from '../actions/note'
import { words } from '../language'
import { closeDialog } from '../state/stores'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'

const FORMATS = ['markdown', 'json'] as const

export function ExportDialog({ task }: { task: Task }): ReactNode {
  const formId = useId()
  const [format, setFormat] = useState<(typeof FORMATS)[number]>('markdown')
  const [patch, setPatch] = useState(false)
  const submit = (event: FormEvent): void => {
    event.preventDefault()
    closeDialog()
    void exportNote(task, { format, patch })
  }
  const footer = (
    <>
      <Button onClick={closeDialog}>{words.common.cancel}</Button>
      <Button look="primary" type="submit" form={formId} icon={Download}>
        {words.export.submit}
      </Button>
    </>
  )
  return (
    <Dialog title={words.export.title} footer={footer}>
      <form id={formId} className="stack" onSubmit={submit}>
        <div className="options" role="radiogroup" aria-label={words.export.format}>
          {FORMATS.map((option) => (
            <label key={option} className="option boxed">
              <input type="radio" name="format" checked={format === option} onChange={() => setFormat(option)} />
              <strong>{words.export[option]}</strong>
              <span className="muted">{words.export[`${option}Help`]}</span>
            </label>
          ))}
        </div>
        <label className="option">
          <input type="checkbox" checked={patch} onChange={(event) => setPatch(event.target.checked)} />
          <strong>{words.export.patch}</strong>
          <span className="muted">{words.export.patchHelp}</span>
        </label>
      </form>
    </Dialog>
  )
}
