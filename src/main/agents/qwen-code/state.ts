import type { Fields } from '../../log-io/fields'
import type { Jobs } from '../common/jobs'

export interface OpenCall {
  id: string
  /** For a command that is sent to the background: its text. */
  background?: string
  questions?: Fields[]
}

export interface State extends Jobs {
  /** Reading began in the log's tail, where record numbers mean nothing. */
  midway: boolean
  /** A tail says nothing until the model's next input, since an ending depends on all that follows one. */
  inStep: boolean
  told: Partial<Record<'workspace' | 'branch' | 'version' | 'model', string>>
  /** What telemetry says of the latest request. Null if it has said nothing since the last input or reply. */
  request: 'answered' | 'failed' | null
  /** The first record of the input that the model has yet to answer. */
  inputAt: number | null
  /** Replies with no call since the last input. */
  replies: number
  /** A custom command as it was typed. The next message is its expansion. */
  command: string
  calls: OpenCall[]
  /** For each prompt, a digest of its parent's id, and its record. */
  prompts: [parent: number, record: number][]
}

export const startState = (midway: boolean): State => ({
  midway,
  inStep: !midway,
  told: {},
  request: null,
  inputAt: null,
  replies: 0,
  command: '',
  calls: [],
  prompts: [],
  jobs: [],
  reported: [],
})
