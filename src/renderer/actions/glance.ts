import { api } from '../host'
import { countNews, type News } from '../state/news'
import { overview, view } from '../state/stores'
import { setFilters, type View } from '../state/view'

const SAVE_EVERY_MS = 60_000
/** After a shorter break the person still knows how things stand. */
const AWAY_MS = 15 * 60_000

let lookedAt: number | null = null

/** Tells the app that the person is here, and shows what happened if they had been away. */
async function look(): Promise<void> {
  const now = Date.now()
  const { link, activity } = overview.get()
  if (link !== 'open' || !activity.listed || (lookedAt !== null && now - lookedAt < SAVE_EVERY_MS)) return
  const wasAway = lookedAt === null || now - lookedAt > AWAY_MS
  lookedAt = now
  // A lost connection is reported by its banner.
  const glance = await api.look().catch(() => null)
  if (!wasAway || !glance) return
  const hasNews = Object.values(countNews(overview.get().tasks.values(), glance)).some((count) => count > 0)
  if (hasNews) view.update((state) => ({ ...withoutGlance(state), glance }))
}

const withoutGlance = (state: View): View => ({ ...state, glance: null, filters: { ...state.filters, news: null } })

export const closeGlance = (): void => view.update(withoutGlance)

export function toggleNews(kind: News): void {
  view.update((state) => {
    const news = state.glance && state.filters.news?.kind !== kind ? { kind, since: state.glance } : null
    return { ...setFilters(state, { news }), folds: {} }
  })
}

/** Opening the window and using it count as looking. Leaving it open, as overnight, does not. */
export function followLooks(): void {
  for (const type of ['focus', 'keydown', 'pointermove']) addEventListener(type, look, { passive: true })
  let showingSamples = false
  overview.subscribe(() => {
    const { demo } = overview.get().activity
    if (demo !== showingSamples) {
      showingSamples = demo
      lookedAt = null
      closeGlance()
    }
    if (lookedAt === null) void look()
  })
}
