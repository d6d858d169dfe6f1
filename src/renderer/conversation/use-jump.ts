import { useEffect } from 'react'
import { attempt } from '../actions/feedback'
import { api } from '../host'
import { words } from '../language'
import { useView } from '../state/stores'
import { showToast } from '../state/toasts'

/** The row to show, and the words to mark. A new object each time, so that going to the same row works twice. */
export interface Target {
  index: number
  marked: string[]
}

/** Reports the row that a source link or a search result points to. */
export function useJump(taskId: string, notices: boolean, onTarget: (target: Target | null) => void): void {
  const jump = useView((state) => state.jump)
  useEffect(() => {
    if (!jump) return
    let current = true
    void attempt(async () => {
      const { source, marked } = jump
      const index = await api.findRow(taskId, source, notices)
      if (!current) return
      onTarget(index === null ? null : { index, marked })
      if (index === null) showToast({ tone: 'attention', text: words.source.elsewhere(source.file, source.record) })
    })
    return () => {
      current = false
    }
  }, [taskId, notices, jump, onTarget])
}
