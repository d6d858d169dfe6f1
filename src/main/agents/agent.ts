import type { Problem } from '../../shared/problem'
import type { Liveness, WaitReason } from '../../shared/task'
import type { SessionInfo } from '../model/events'
import type { Log } from '../model/log'
import type { Machine } from '../system/machine'
import type { Processes } from '../system/processes'

export interface Session extends SessionInfo {
  sessionId: string
  file: string
}

export interface Presence {
  live: Liveness
  /** How that is known, in a few words, for `explain`. */
  evidence: string
  /** The process to keep an eye on. */
  pid?: number
  /** With `no`: its process is known to have ended. Otherwise it may only be out of sight, as in a container. */
  ended?: boolean
  /** When this answer runs out, where it rests on a recent write. */
  expiresAt?: number
  /** With `unknown`: when the oldest of the processes that may own the task started. */
  since?: number
  /** Where something beside the log says that the agent stands at a prompt. */
  waiting?: WaitReason
  /** Where it says that the agent is at work, so that a wait inferred from the log is none. */
  working?: boolean
}

export interface Route {
  /** Program and arguments, to run in the workspace. Null when no safe command exists. */
  command: string[] | null
  /** The command does not deliver the prompt, so the person has to paste it. */
  paste: boolean
}

export interface Agent {
  id: string
  name: string
  /** The folders in which its stores may be, whether or not they exist. */
  roots(machine: Machine): string[]
  /**
   * Every log under a root. A folder that is not one of its stores has none. Sessions that are there but cannot be made
   * into logs are reported with `unknownFormat`.
   */
  find(root: string, report: (problem: Problem) => void): Log[]
  /** The folders under a root in which a change matters. */
  watched(root: string): { folder: string; recursive: boolean }[]
  /** The logs that a file is part of, going by its path and, for a copy under another name, its first record. */
  logsAt(file: string): Log[]
  presence(session: Session, processes: Processes): Presence
  /** The name of its command, or null if it lives only in an editor. */
  program: string | null
  start(prompt: string): Route
  /** With an empty prompt, it only opens the session. */
  resume(session: Session, prompt: string): Route
}
