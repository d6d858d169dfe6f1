import { clip } from '../text'
import { weightOf } from '../wording/sentences'
import type { Outline } from '.'
import type { Files } from './files'
import { type LineMarks, type Requests, SHORTEST_REQUEST } from './requests'

/** What shows that one session carried another on. It is kept for every log, so most of it is digests. */
export interface Trail
  extends Pick<Files, 'inHand' | 'edited' | 'read' | 'firstRead' | 'lastWritten'>,
    Pick<Requests, 'plan'> {
  first: { text: string; digest: number; at: number | null; isPlan: boolean; lines: LineMarks } | null
  /** The live request's digest, if it is long enough not to be made twice by chance. */
  request: number | null
  requestedAt: number[]
}

const OPENING_LENGTH = 200

export function trailOf({ requests: { first, live, times, plan }, files }: Outline, isWhole: boolean): Trail {
  const { inHand, edited, read, lastWritten } = files
  return {
    first: first && {
      text: clip(first.text, OPENING_LENGTH),
      digest: first.digest,
      at: first.at,
      isPlan: first.isPlan,
      lines: first.lines,
    },
    request: live && weightOf(live.text) >= SHORTEST_REQUEST ? live.digest : null,
    requestedAt: times,
    plan,
    inHand,
    edited,
    read,
    firstRead: isWhole ? files.firstRead : null,
    lastWritten,
  }
}
