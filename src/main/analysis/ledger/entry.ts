import type { Fact, FactKind, LostFact } from '../../../shared/facts'
import type { Place, Source } from '../../../shared/source'
import { digestOf } from '../../hash'
import { clip } from '../text'

export type Consequence = LostFact['consequence']

/** A fact, with what the detector needs to know about it. */
export interface Entry extends Omit<Fact, 'lost'> {
  /** What it would cost to lose it. Null when nothing, as for a goal that has been met: it is then not checked. */
  weight: Consequence | null
  /** How many more pieces of finished work it outlives before its weight goes. Null for no limit. */
  life: number | null
  standing: 'held' | 'lost' | 'at-risk' | 'restored'
  /** The last record in which the model saw it, and the call if that was a tool's result. */
  seen: Place
  callId: string | null
  /** For a failure, the command that showed it. */
  command: string | null
}

type Details = Partial<Pick<Entry, 'context' | 'ownContext' | 'location' | 'confirmed' | 'callId' | 'command' | 'life'>>

const LONGEST_TEXT = 1000
const LONGEST_CONTEXT = 300

/** Thirty bits stay a small integer, which is far quicker to print. */
export const hash = (text: string): number => digestOf(text) >>> 2

export function newEntry(
  kind: FactKind,
  wholeText: string,
  weight: Consequence | null,
  source: Source,
  details: Details = {},
): Entry {
  const text = clip(wholeText, LONGEST_TEXT)
  const context = details.context ? clip(details.context, LONGEST_CONTEXT) : null
  // "No, B" is a different fact under each question that it answers.
  const identity = kind === 'rule' || kind === 'rejection' ? `${text}${context ?? ''}` : text
  return {
    id: `${kind}-${hash(identity).toString(36)}`,
    kind,
    text,
    context,
    ownContext: details.ownContext,
    location: details.location ? clip(details.location, LONGEST_CONTEXT) : null,
    confirmed: details.confirmed ?? true,
    source,
    weight,
    life: details.life ?? null,
    standing: 'held',
    seen: source,
    callId: details.callId ?? null,
    command: details.command ?? null,
  }
}

export const RANK: Record<Consequence, number> = { high: 0, medium: 1, low: 2 }

/** Adds entries in place of any with the same id. Over the cap, the oldest of the least weighty go. */
export function record(entries: Entry[], added: Entry[], cap: number): Entry[] {
  if (added.length === 0) return entries
  const fresh =
    added.length === 1 ? added : added.filter((entry, at) => added.findIndex(({ id }) => id === entry.id) === at)
  const all = entries.filter(({ id }) => !fresh.some((entry) => entry.id === id))
  all.push(...fresh)
  while (all.length > cap) all.splice(lightest(all), 1)
  return all
}

function lightest(entries: Entry[]): number {
  let [found, lowest] = [0, -1]
  entries.forEach(({ weight }, at) => {
    const rank = weight === null ? RANK.low + 1 : RANK[weight]
    if (rank > lowest) [found, lowest] = [at, rank]
  })
  return found
}

/** Changes or, for null, removes entries. Hands back the same list when nothing changed. */
export function revise(entries: Entry[], change: (entry: Entry) => Entry | null): Entry[] {
  let revised: Entry[] | null = null
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at] as Entry
    const next = change(entry)
    if (next !== entry) revised ??= entries.slice(0, at)
    if (next) revised?.push(next)
  }
  return revised ?? entries
}

type Changes = Partial<Pick<Entry, 'weight' | 'life' | 'standing' | 'seen' | 'callId'>>

/** A spread, written out: Node 20's own is ten times slower, and its copies slow down all that reads them. */
export function amend(entry: Entry, changes: Changes): Entry {
  const { id, kind, text, context, ownContext, location, confirmed, source, command } = entry
  const { weight = entry.weight, life = entry.life, standing = entry.standing } = changes
  const { seen = entry.seen, callId = entry.callId } = changes
  return {
    id,
    kind,
    text,
    context,
    ownContext,
    location,
    confirmed,
    source,
    weight,
    life,
    standing,
    seen,
    callId,
    command,
  }
}

export const reweigh = (entry: Entry, weight: Consequence | null): Entry =>
  entry.weight === weight ? entry : amend(entry, { weight })

export function age(entry: Entry): Entry {
  if (entry.life === null) return entry
  return amend(entry, entry.life > 0 ? { life: entry.life - 1 } : { life: null, weight: null })
}

export const isAbsent = ({ standing }: Entry): boolean => standing === 'lost' || standing === 'at-risk'

export function factOf(entry: Entry): Omit<Fact, 'lost'> {
  const { id, kind, text, context, ownContext, location, confirmed, source } = entry
  return ownContext
    ? { id, kind, text, context, ownContext, location, confirmed, source }
    : { id, kind, text, context, location, confirmed, source }
}
