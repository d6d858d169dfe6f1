import type { EventSink } from '../../log-io/decoder'
import { tagText } from '../../log-io/fields'
import { endJob, report } from '../common/jobs'
import type { State } from './state'

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }
const OUTPUT = /<output-tail[^>]*>([^<]*)/

export const unescaped = (text = ''): string =>
  text.replace(/&(amp|lt|gt|quot|apos);/g, (_, name) => ENTITIES[name] ?? '')

/** One message may tell of several jobs. A monitor's news has the status `running`. */
export function hearNotifications(state: State, text: string, sink: EventSink): void {
  for (const notification of text.split('<task-notification>').slice(1)) {
    const field = (tag: string): string => unescaped(tagText(notification, tag))
    const status = field('status')
    if (status === 'running') continue
    const job = endJob(state, field('task-id'), sink)
    if (job?.call) {
      const outcome = status === 'completed' ? 'passed' : status === 'failed' ? 'failed' : 'unknown'
      sink.emit({ kind: 'result', id: job.call, outcome, output: unescaped(OUTPUT.exec(notification)?.[1]) })
    }
    // Only an agent's has no kind.
    if (!field('kind')) report(state, job?.text ?? field('summary'), field('result'), sink)
  }
}
