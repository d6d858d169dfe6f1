// Keeps count of work that was handed off, so that each job ends once and each report is told once.

import type { EventSink } from '../../log-io/decoder'
import { remember, takeFrom } from '../../log-io/fields'
import { digestOf } from '../../model/hash'

const JOBS = 64
const TEXT_CHARS = 300

export interface Job {
  id: string
  type: 'agent' | 'command'
  text: string
  /** The call that started it and still awaits its result, and what it has printed so far. */
  call?: string
  output?: string
  /** The log tells of its end only if the model asks, so it is counted only while its turn lasts. */
  lapses?: boolean
}

/** Part of a decoder's state. */
export interface Jobs {
  jobs: Job[]
  /** Digests of the latest reports. */
  reported: number[]
}

/** Short enough to keep in a decoder's state. */
export const jobText = (text: string): string => text.slice(0, TEXT_CHARS)

export function startJob(state: Jobs, job: Job, sink: EventSink): void {
  endJob(state, job.id, sink)
  // A job that is forgotten could never be ended.
  if (state.jobs.length === JOBS) endJob(state, state.jobs[0]?.id, sink)
  state.jobs.push(job)
  sink.emit({ kind: 'job', id: job.id, type: job.type, text: job.text })
}

export const jobOf = ({ jobs }: Jobs, id: unknown): Job | undefined => jobs.find((job) => job.id === id)

export function endJob(state: Jobs, id: unknown, sink: EventSink): Job | undefined {
  const job = takeFrom(state.jobs, (each) => each.id === id)
  if (job) sink.emit({ kind: 'job-over', id: job.id })
  return job
}

/** Background work ends with the process that started it. */
export function endAllJobs(state: Jobs, sink: EventSink): void {
  for (const { id } of state.jobs.splice(0)) sink.emit({ kind: 'job-over', id })
}

export function endLapsedJobs(state: Jobs, sink: EventSink): void {
  for (const { id } of state.jobs.filter(({ lapses }) => lapses)) endJob(state, id, sink)
}

/** A report may be logged when it is queued, when it is delivered, and whenever the model asks for it. */
export function report(state: Jobs, from: string, whole: string, sink: EventSink): void {
  const text = whole.trim()
  const digest = digestOf(text)
  if (text === '' || state.reported.includes(digest)) return
  remember(state.reported, digest, JOBS)
  sink.emit({ kind: 'report', from, text })
}
