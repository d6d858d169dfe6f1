import { EventSink } from '../../log-io/decoder'
import type { LogEvent } from '../../model/events'
import type { Log, LogEnds } from '../../model/log'

/** A chat whose messages are rows, each fetched by its key. */
export interface Chat {
  length: number
  /** Emits these messages, after what is known of the session, and the chat's ending if the last is among them. */
  emit(from: number, to: number, sink: EventSink, forListing: boolean): void
}

const HEAD_MESSAGES = 4
/** However many chats there are, a listing reads only so many rows of each. */
const TAIL_MESSAGES = 24

function eventsOf(chat: Chat, from: number, to: number, forListing: boolean): LogEvent[] {
  const sink = new EventSink()
  chat.emit(from, to, sink, forListing)
  return sink.take()
}

function endsOf(chat: Chat): LogEnds {
  const whole = chat.length <= HEAD_MESSAGES + TAIL_MESSAGES
  const head = whole ? [] : eventsOf(chat, 0, HEAD_MESSAGES, true)
  return { head, tail: eventsOf(chat, whole ? 0 : chat.length - TAIL_MESSAGES, chat.length, true), whole }
}

/** A listing asks for ever longer tails, and shows that it has asked before by handing the head back. */
const endsByHead = new WeakMap<LogEvent[], LogEnds>()

/** The reading half of a log whose rows change in place. */
export function chatReader(open: () => Chat): Pick<Log, 'continues' | 'read' | 'ends'> {
  return {
    continues: () => false,
    *read() {
      const chat = open()
      yield { events: eventsOf(chat, 0, chat.length, false), cursor: () => null }
    },
    ends(_tailBytes, head) {
      const ends = (head && endsByHead.get(head)) ?? endsOf(open())
      endsByHead.set(ends.head, ends)
      return ends
    },
  }
}
