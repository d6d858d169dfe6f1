import type { Place } from '../../../shared/source'
import type { Ending } from '../../../shared/task'
import type { EventSink } from '../../log-io/decoder'
import type { Fields } from '../../log-io/fields'
import type { Jobs } from '../common/jobs'

/** A message in the inbox. Only the person's have words. */
export interface Queued {
  id?: string
  words?: { text: string; attachments: string[]; source: Place; at: number | null; behindTurn: boolean }
}

export interface OpenCall {
  id: string
  tool: string
  /** The background job that the call asks about. */
  job?: string
  /** The id of an approval that was asked for and not given. */
  unapproved?: string
  refused?: boolean
  /** Its command or description, and what it puts before the person. */
  about?: string
  plan?: string
  questions?: Fields[]
}

export interface State extends Jobs {
  /** False in a tail, until a record from which the turn can be judged. */
  oriented: boolean
  workspace?: string
  subagent: boolean
  /** A subagent's copy of its parent's history lasts until this number, or until a record says so. */
  inheritedUntil: number | 'marked'
  /** The number of the next event, for logs that leave it out. */
  seq: number
  steps: number
  planMode: boolean
  window?: number
  /** `due` when a prompt has come in and its turn has yet to start. */
  turn: 'open' | 'due' | Ending
  /** The turn has a reply marked as cut off. */
  partial: boolean
  /** What the model had said in a request that failed, unless a later one did better. */
  attempt?: string
  /** What the latest hook gave as its reason, if it said no. */
  denial?: string
  /** Why the goal is blocked, while the model has done no work since. */
  goalBlock?: { code: string | null; message: string }
  inbox: { 'next-turn': Queued[]; 'next-step': Queued[] }
  /** Taken from the inbox by the harness, and not yet logged as messages. */
  claimed: Queued[]
  calls: OpenCall[]
  /** What the model sees, in the order of the log. Each event has the records since the one before. */
  surface: [seq: number, from: number, to: number][]
  lastSurfaceRecord: number
  compaction?: { manual: boolean; shadowed?: number[]; summary?: string }
  tokens?: number
}

/** Handles one type of record. False means that its data has the wrong shape. */
export type Handler = (state: State, data: Record<string, unknown>, sink: EventSink) => boolean

export const startState = (midway: boolean): State => ({
  oriented: !midway,
  subagent: false,
  inheritedUntil: 0,
  seq: 0,
  steps: 0,
  planMode: false,
  turn: midway ? 'open' : 'completed',
  partial: false,
  inbox: { 'next-turn': [], 'next-step': [] },
  claimed: [],
  calls: [],
  jobs: [],
  reported: [],
  surface: [],
  lastSurfaceRecord: 0,
})
