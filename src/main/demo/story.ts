import type { Todo } from '../../shared/task'
import type { SampleAction, SampleEnding } from '../agents/sample'

/** Paths are relative to the project, and a read takes its content from the files as they then are. */
type StoryAction = Exclude<SampleAction, { type: 'read' }> | { type: 'read'; path: string }

export type StoryStep =
  | { kind: 'prompt'; text: string }
  | { kind: 'reply'; text: string; action?: StoryAction }
  | { kind: 'compaction'; summary: string }

export interface Story {
  project: string
  branch: string
  /** The project before the task. */
  files: Record<string, string>
  steps: StoryStep[]
  ending: Exclude<SampleEnding, { type: 'rate-limited' }> | { type: 'rate-limited'; resetsInMinutes: number }
  endedMinutesAgo: number
  /** A session before this one, in the same project. */
  earlier?: Pick<Story, 'steps' | 'ending' | 'endedMinutesAgo'>
  /** What the person did with the edits. */
  afterwards?: { type: 'commit' | 'stash'; message: string }
}

/** Picks the English or the Chinese wording. */
export type Say = (english: string, chinese: string) => string

const step = (text: string, action: StoryAction): StoryStep => ({ kind: 'reply', text, action })

export const person = (text: string): StoryStep => ({ kind: 'prompt', text })
export const reply = (text: string): StoryStep => ({ kind: 'reply', text })
export const compaction = (summary: string): StoryStep => ({ kind: 'compaction', summary })
export const read = (text: string, path: string): StoryStep => step(text, { type: 'read', path })
export const create = (text: string, path: string, content: string): StoryStep =>
  step(text, { type: 'create', path, content })
export const edit = (text: string, path: string, before: string, after: string): StoryStep =>
  step(text, { type: 'edit', path, before, after })
export const run = (text: string, command: string, output = ''): StoryStep =>
  step(text, { type: 'run', command, output, failed: false })
export const runFailing = (text: string, command: string, output: string): StoryStep =>
  step(text, { type: 'run', command, output, failed: true })

/** The first `done` items are completed, and the next is in progress. */
export function plan(text: string, items: string[], done: number): StoryStep {
  const statusAt = (index: number): Todo['status'] => (index === done ? 'in_progress' : 'pending')
  const todos = items.map((item, index): Todo => ({ text: item, status: index < done ? 'completed' : statusAt(index) }))
  return step(text, { type: 'todos', todos })
}
