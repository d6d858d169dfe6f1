// Loosely typed JSON, of which a reader checks only the fields it uses. A field of the wrong type reads as absent.
import { isObject } from './decoder'

export type Fields = Record<string, unknown>

const NO_FIELDS: Fields = Object.freeze({})

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : NO_FIELDS)
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
export const objectsOf = (value: unknown): Fields[] => listOf(value).filter(isObject)
export const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '')
export const optionalString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)
export const numberOf = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined)
export const stringsOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === 'string')

/** Message content, which is a string or a list of parts, without the parts that are not text. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content
  return stringsOf(objectsOf(content).map((part) => part.text)).join('\n')
}

/** What stands between `<tag>` and `</tag>`. */
export function tagText(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`)
  const end = start < 0 ? -1 : text.indexOf(`</${tag}>`, start)
  return end < 0 ? undefined : text.slice(start + tag.length + 2, end)
}

/** Appends to a list in a decoder's state, dropping the oldest item beyond `limit`. */
export function remember<Item>(list: Item[], item: Item, limit: number): void {
  if (list.push(item) > limit) list.shift()
}

/** Removes and returns the first item that matches. */
export function takeFrom<Item>(list: Item[], matches: (item: Item) => boolean): Item | undefined {
  const index = list.findIndex(matches)
  return index < 0 ? undefined : list.splice(index, 1)[0]
}
