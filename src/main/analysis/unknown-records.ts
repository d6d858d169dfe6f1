// What a log holds that its reader has never heard of. Names go into bug reports, so none of the person's text may pass for one.
import type { UnknownType } from '../../shared/drift'
import { RECORDS_OF_A_TURN } from '../model/unknown'
import { maskSecrets } from '../secrets'
import type { StepOf } from './step'

export interface UnknownRecords {
  types: UnknownType[]
  count: number
  /** Those that are not plainly bookkeeping. */
  weighty: number
}

export const NO_UNKNOWN_RECORDS: UnknownRecords = { types: [], count: 0, weighty: 0 }

const MOST_TYPES = 20
const MOST_FIELDS = 30
const NOT_A_NAME = '?'
/** A record may be keyed by paths or ids, so a field's name has no dot or slash inside it, and few digits. */
const FIELD = /^(?!(?:.*\d){3})[.$@]?[a-z_][\w-]{0,39}$/i
const TYPE = /^(?!(?:.*\d){4})[\w$?][\w$?./:-]{0,79}$/

const nameIf = (shape: RegExp, text: string): string =>
  shape.test(text) && maskSecrets(text).text === text ? text : NOT_A_NAME

export const typeName = (text: string): string => nameIf(TYPE, text)
export const fieldNames = (names: string[]): string[] =>
  [...new Set(names.map((name) => nameIf(FIELD, name)))].slice(0, MOST_FIELDS)

export function withType(types: UnknownType[], added: UnknownType): UnknownType[] {
  const known = types.find(({ type }) => type === added.type)
  if (!known) return types.length < MOST_TYPES ? [...types, added] : types
  const fields = [...new Set([...known.fields, ...added.fields])].slice(0, MOST_FIELDS)
  return types.map((each) => (each === known ? { type: known.type, fields, count: known.count + added.count } : each))
}

export function foldUnknownRecords(before: UnknownRecords, step: StepOf<'unknown'>): UnknownRecords {
  return {
    types: withType(before.types, { type: typeName(step.type), fields: fieldNames(step.fields), count: 1 }),
    count: before.count + 1,
    weighty: before.weighty + Number(!step.aside),
  }
}

/** Whether they are most of the `records` that were read, or outnumber the `messages` that were understood. */
export const areMost = ({ count, weighty }: UnknownRecords, records: number, messages: number): boolean =>
  (count >= RECORDS_OF_A_TURN && count * 2 > records) || (weighty >= RECORDS_OF_A_TURN && weighty > messages * 2)
