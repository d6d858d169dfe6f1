import type { Problem } from './problem'
import type { Source } from './source'

/** `tool` stands for commands, the paths of edited files, and errors. */
export const SPEAKERS = ['user', 'assistant', 'tool'] as const
export type Speaker = (typeof SPEAKERS)[number]

export interface SearchQuery {
  /** Text, never query syntax. Only double quotes mean something: they hold a phrase together. */
  words: string
  /** The last word may be unfinished. */
  typing?: boolean
  agent?: string
  /** A folder. Workspaces below it count. */
  project?: string
  /** An age, in milliseconds. */
  since?: number
  speaker?: Speaker
  limit?: number
}

/** From the first character to just after the last. */
export type Mark = [from: number, to: number]

export interface Hit {
  taskId: string
  /** One line of plain text. */
  snippet: string
  /** Where the words stand in the snippet, in order and without overlap. */
  marks: Mark[]
  speaker: Speaker
  /** `findRow` turns it into a place in the conversation. */
  source: Source
  at: string | null
  /** The task's log was shortened, and the message is in this task: the archive's copy from before that. */
  keptAs?: string
}

export interface SearchResult {
  /** The best message of each task, best first. */
  hits: Hit[]
  /** Other tasks match too. */
  more: boolean
}

export interface ArchiveState {
  on: boolean
  bytes: number
  /** Null when there is nothing left to take in. Until then a search may miss older tasks. */
  filling: { done: number; total: number } | null
  /** Why it cannot be read or written. */
  problem: Problem | null
}

export type Forgetting = { taskIds: string[] } | { project: string }
