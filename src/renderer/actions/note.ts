import type { LineEdit } from '../../shared/note'
import type { Task } from '../../shared/task'
import { api, host } from '../host'
import { language, words } from '../language'
import { revise } from '../state/overview'
import { overview } from '../state/stores'
import { showToast } from '../state/toasts'
import { attempt, copy } from './feedback'

/** Asks for the note again, so that what is copied has just been checked against git. */
export const copyNote = (task: Task): Promise<boolean> =>
  attempt(async () => {
    const { markdown, masked } = await api.getNote(task.id, language)
    overview.update(revise)
    const text = masked.length > 0 ? words.toast.copiedMasked(masked.length) : words.toast.copiedNote
    await copy(markdown, { tone: 'done', text })
  })

export const exportNote = (task: Task, options: { format: 'markdown' | 'json'; patch: boolean }): Promise<boolean> =>
  attempt(async () => {
    const { fileName, content } = await api.exportNote(task.id, { ...options, language: language })
    const file = await host.saveFile(fileName, content)
    if (file !== null) showToast({ tone: 'done', text: words.toast.exported(file) })
  })

const changeNote = (change: () => Promise<void>): Promise<boolean> =>
  attempt(async () => {
    await change()
    overview.update(revise)
  })

export const editNote = (taskId: string, edit: LineEdit): Promise<boolean> =>
  changeNote(() => api.editNote(taskId, edit))

export const resetNote = (taskId: string, keep: boolean): Promise<boolean> =>
  changeNote(() => api.resetNote(taskId, keep))
