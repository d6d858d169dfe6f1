import type { Look } from '../../shared/api'
import type { Task } from '../../shared/task'
import { type News, newsOf } from './news'

const DAY_MS = 86_400_000
export const AGES = ['day', 'week', 'month'] as const
export type Age = (typeof AGES)[number]
export const AGE_MS: Record<Age, number> = { day: DAY_MS, week: 7 * DAY_MS, month: 30 * DAY_MS }

export interface Filters {
  agent: string | null
  /** A project's root. */
  project: string | null
  age: Age | null
  news: { kind: News; since: Look } | null
}

export const NO_FILTERS: Filters = { agent: null, project: null, age: null, news: null }

export function passes(task: Task, { agent, project, age, news }: Filters, now: number): boolean {
  return (
    (agent === null || task.agent === agent) &&
    (project === null || task.project?.root === project) &&
    (news === null || newsOf(task, news.since) === news.kind) &&
    (age === null || now - Date.parse(task.updatedAt) <= AGE_MS[age])
  )
}
