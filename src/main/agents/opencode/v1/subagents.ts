import type { EventSink } from '../../../log-io/decoder'
import { endJob, type Jobs, jobOf, report, startJob } from '../../common/jobs'

const TASK = /^<task id="([^"]+)" state="(\w+)"/
const RESULT = /<task_result>([\s\S]*)<\/task_result>/
const METADATA = /<task_metadata>[^<]*<\/task_metadata>\s*$/

export const isTaskText = (text: string): boolean => TASK.test(text)

/** For the result of a `task` call, and for the message that tells how one in the background ended. */
export function readTaskText(jobs: Jobs, description: string, text: string, sink: EventSink): void {
  const [, id, state = 'completed'] = TASK.exec(text) ?? []
  if (id && state === 'running') {
    startJob(jobs, { id, type: 'agent', text: description }, sink)
    return
  }
  const words = RESULT.exec(text)?.[1] ?? text.replace(METADATA, '')
  if (state === 'completed') report(jobs, jobOf(jobs, id)?.text ?? description, words, sink)
  endJob(jobs, id, sink)
}
