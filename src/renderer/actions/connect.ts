import type { Update } from '../../shared/api'
import { toProblem } from '../../shared/problem'
import { api, host } from '../host'
import { applySnapshot, applyUpdates, type Overview, revise } from '../state/overview'
import { overview, subscribeToBoth } from '../state/stores'
import { announce } from './alerts'
import { runWindowCommand } from './commands'
import { keepSelection } from './selection'
import { loadTools } from './settings'

/** Laying out the list costs more the longer it is, so a long one is laid out less often. */
const PAUSE_MS = { least: 30, perTask: 0.025 }

let waiting: Update[] = []
let pausing = false
/** The overview that is on its way. Updates wait for it, since it may be older than they are. */
let loading: Promise<unknown> | null = null

/** A lone update shows at once. Those that follow it closely, as during the analysis, are shown together. */
function showWaiting(): void {
  if (pausing || loading || waiting.length === 0) return
  const updates = waiting
  waiting = []
  pausing = true
  const resume = (): void => {
    pausing = false
    showWaiting()
  }
  setTimeout(resume, PAUSE_MS.least + overview.get().tasks.size * PAUSE_MS.perTask)
  overview.update((state) => applyUpdates(state, updates))
}

export async function loadOverview(): Promise<void> {
  waiting = []
  const request = api.getOverview().then(
    (snapshot) => (state: Overview) => applySnapshot(state, snapshot),
    (error: unknown) => (state: Overview) => ({ ...state, problem: toProblem(error) }),
  )
  loading = request
  const transition = await request
  if (loading !== request) return
  loading = null
  overview.update(transition)
  showWaiting()
  if (!overview.get().problem) await loadTools()
}

function onUpdate(update: Update): void {
  if (update.type === 'reset') void loadOverview()
  else if (update.type !== 'alert') waiting.push(update)
  // The desktop host raises its own notifications.
  else if (host.kind === 'web') announce(update.alert)
  showWaiting()
}

export function connect(): void {
  subscribeToBoth(keepSelection)
  host.listen({
    onUpdate,
    onCommand: runWindowCommand,
    onLink(link) {
      overview.update((state) => (state.link === link ? state : { ...state, link }))
      if (link === 'open') void loadOverview()
    },
  })
  // The worker announces changes to one task's report, and another window may have asked for a different one.
  addEventListener('focus', () => overview.update((state) => (state.link === 'open' ? revise(state) : state)))
}
