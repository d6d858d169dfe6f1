import { useEffect, useState } from 'react'
import { attempt } from '../actions/feedback'
import { api } from '../host'
import { words } from '../language'
import { useView } from '../state/stores'
import { showToast } from '../state/toasts'

/** The row that a source link points to. A new object for each jump, and null while there is none. */
export function useJump(taskId: string, notices: boolean): { index: number } | null {
  const jump = useView((state) => state.jump)
  const [target, setTarget] = useState<{ index: number } | null>(null)
  useEffect(() => {
    if (!jump) return
    let current = true
    void attempt(async () => {
      const index = await api.findRow(taskId, jump.source, notices)
      if (!current) return
      setTarget(index === null ? null : { index })
      if (index === null)
        showToast({ tone: 'attention', text: words.source.elsewhere(jump.source.file, jump.source.record) })
    })
    return () => {
      current = false
    }
  }, [taskId, notices, jump])
  return target
}
