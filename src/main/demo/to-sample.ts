import { join } from 'node:path'
import type { Sample, SampleAction, SampleStep } from '../agents/sample'
import type { Story, StoryStep } from './story'

const MINUTE = 60_000
const STEP_MS = 47_000
const QUARTER_HOUR = 15 * MINUTE
const EMPTY_CONTEXT = 14_000

export interface PlayedStory {
  sample: Sample
  /** The files that the story edits, as they end up, with the time of their last edit. */
  edited: Map<string, { content: string; at: number }>
}

/** The projects are miniatures, so each step is counted as it would weigh in a real one. */
const weightOf = (step: object): number => 1500 + JSON.stringify(step).length * 9

/** Plays a story through, giving each step its time, its context size and the text of what it read. */
export function toSample(story: Story, workspace: string, now: number, before?: PlayedStory['edited']): PlayedStory {
  const endedAt = now - story.endedMinutesAgo * MINUTE
  const startedAt = endedAt - story.steps.length * STEP_MS
  const edited: PlayedStory['edited'] = new Map(before)

  function perform({ action }: Extract<StoryStep, { kind: 'reply' }>, at: number): SampleAction | undefined {
    if (!action || !('path' in action)) return action
    const path = join(workspace, action.path)
    const content = edited.get(action.path)?.content ?? story.files[action.path] ?? ''
    if (action.type === 'read') return { ...action, path, content }
    edited.set(action.path, {
      at,
      content: action.type === 'create' ? action.content : content.replace(action.before, () => action.after),
    })
    return { ...action, path }
  }

  let context = EMPTY_CONTEXT
  const steps = story.steps.map((told, index): SampleStep => {
    const common = { at: startedAt + (index + 1) * STEP_MS - 5000, tokens: context }
    const step = told.kind === 'reply' ? { kind: told.kind, text: told.text, action: perform(told, common.at) } : told
    context = (told.kind === 'compaction' ? EMPTY_CONTEXT : context) + weightOf(step)
    return { ...step, ...common }
  })
  const ending: Sample['ending'] =
    story.ending.type === 'rate-limited'
      ? {
          type: 'rate-limited',
          resetsAt: Math.ceil((now + story.ending.resetsInMinutes * MINUTE) / QUARTER_HOUR) * QUARTER_HOUR,
        }
      : story.ending
  return { sample: { workspace, branch: story.branch, steps, ending, startedAt, endedAt }, edited }
}
