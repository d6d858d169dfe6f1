// A message typed during a turn is shown when it is queued, since that record may be all there ever is of it.

import type { EventSink } from '../../log-io/decoder'
import { type Fields, remember, takeFrom } from '../../log-io/fields'
import { digestOf } from '../../model/hash'
import { hearNotification } from './jobs'
import type { State } from './state'
import { latestRecord, rewindTo } from './tree'
import { jsonFields, wordsOf } from './words'

const QUEUED_MESSAGES = 32
const COMMAND = /^(?:\/[\w:-]+(?:\s|$)|!)/

/** Some versions pass a record of each subagent and background command through the same queue. */
export function announcesJob(text: string): boolean {
  const fields = jsonFields(text)
  return 'task_id' in fields && 'task_type' in fields
}

function enqueue(state: State, content: unknown, sink: EventSink): void {
  const { typed, attachments, notices } = wordsOf(content)
  for (const { text, origin } of notices) if (origin === 'subagent') hearNotification(state, text, sink)
  // Between turns the queue is only a passage to the next `user` record.
  const inTurn = state.phase === 'open' || state.phase === 'replied'
  const shown = inTurn && typed !== '' && !COMMAND.test(typed) && !announcesJob(typed)
  const message = { digest: digestOf(typed), record: sink.source.record, shown, absorbed: false }
  const takenBack = takeFrom(state.queue, ({ digest, record }) => digest === message.digest && record < 0)
  remember(state.queue, message, QUEUED_MESSAGES)
  if (shown && !takenBack) sink.emit({ kind: 'prompt', text: typed, via: 'queued', attachments })
}

/** The person pulled a queued message back into the input box. It is undone unless work has been logged since. */
function takeBack(state: State, digest: number, sink: EventSink): void {
  const message = takeFrom(state.queue, (each) => each.digest === digest && !each.absorbed)
  if (!message?.shown) return
  if (message.record > latestRecord(state)) rewindTo(state, sink, message.record)
  else state.queue.push({ ...message, record: -1 })
}

export function decodeQueueOperation(state: State, { operation, content }: Fields, sink: EventSink): void {
  if (operation === 'enqueue') enqueue(state, content, sink)
  else if (operation === 'popAll') takeBack(state, digestOf(wordsOf(content).typed), sink)
  else if (operation === 'remove' || operation === 'dequeue') {
    // Older versions do not say which message left the queue, so it is taken to be the oldest.
    const digest = content === undefined ? null : digestOf(wordsOf(content).typed)
    const waiting = state.queue.filter(({ absorbed, dequeued, record }) => !absorbed && !dequeued && record > 0)
    const message = waiting.find((each) => digest === null || each.digest === digest)
    if (message) message[operation === 'remove' ? 'absorbed' : 'dequeued'] = true
  }
}

/** Takes a delivered message off the queue, and tells whether it was shown when it was queued. */
export function wasShown(state: State, typed: string, midTurn: boolean): boolean {
  if (state.queue.length === 0) return false
  const digest = digestOf(typed)
  return takeFrom(state.queue, (each) => each.digest === digest && (midTurn || !each.absorbed))?.shown ?? false
}
