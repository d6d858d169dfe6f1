import { api } from '../host'
import { words } from '../language'
import { showToast } from '../state/toasts'
import { attempt } from './feedback'

export async function setLinked(earlierId: string, laterId: string, linked: boolean): Promise<void> {
  if (!(await attempt(() => api.setLinked(earlierId, laterId, linked)))) return
  const undo = (): Promise<boolean> => attempt(() => api.setLinked(earlierId, laterId, !linked))
  const text = linked ? words.sessions.linked : words.sessions.unlinked
  showToast({ tone: 'done', text, action: { label: words.common.undo, run: undo } })
}

/** The sessions were never linked, so there is nothing to undo but to link them. */
export const rejectLink = (earlierId: string, laterId: string): Promise<boolean> =>
  attempt(() => api.setLinked(earlierId, laterId, false))
