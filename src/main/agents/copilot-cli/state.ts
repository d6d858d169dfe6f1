import type { Todo } from '../../../shared/task'
import type { EventSink } from '../../log-io/decoder'
import type { Fields } from '../../log-io/fields'
import type { TurnEnd } from '../common/endings'
import type { Jobs } from '../common/jobs'

export interface OpenCall {
  id: string
  tool: string
  /** Its command, its question, or what its subagent is asked to do. */
  about: string
  /** The shell that it asks about. */
  shell?: string
  /** It names the table of todos. */
  touchesTodos?: boolean
  /** Its result has been told, from the record of a decision. */
  answered?: boolean
}

/** One request to the model and the tools that it asks for, which the log calls a turn. */
export interface Step {
  replied?: boolean
  callsTools?: boolean
  finishReason?: string
  /** How a tool of this step ended the task. */
  verdict?: TurnEnd
}

export interface State extends Jobs {
  /** False in a tail, until a step starts. */
  oriented: boolean
  mode: string
  /** How the last turn ended, or null while it lasts. */
  end: TurnEnd | null
  /** A subagent has been at work since that end. */
  reopened: boolean
  step: Step
  calls: OpenCall[]
  /** Background commands that are known to have exited, and whose output the model may yet read. */
  exits: [shell: string, code: number | null][]
  /** The records of the person's messages. */
  prompts: number[]
  /** The records of the model's latest replies and results. */
  messages: number[]
  /** A digest of what a hook has told the model to go on with. */
  urged?: number
  /** Where a compaction began that is still under way. */
  compaction?: { record: number; tokens?: number }
}

/** Handles one type of record. False means that its data has the wrong shape. */
export type Handler = (state: State, data: Fields, sink: EventSink) => boolean

/** The session's todos as they are now, if they can be read. */
export type ReadTodos = () => Todo[] | undefined

export const startState = (midway: boolean): State => ({
  oriented: !midway,
  mode: 'interactive',
  end: { kind: 'turn-end', ending: 'completed' },
  reopened: false,
  step: {},
  calls: [],
  exits: [],
  prompts: [],
  messages: [],
  jobs: [],
  reported: [],
})
