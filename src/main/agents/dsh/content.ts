import { isObject } from '../../log-io/decoder'
import { type Fields, objectsOf, stringOf } from '../../log-io/fields'

/** Reasoning blocks have a `text` too, and are left out. */
export const textOf = (content: unknown): string =>
  stringOf(content) ||
  objectsOf(content)
    .flatMap((block) => (block.type === 'text' && stringOf(block.text)) || [])
    .join('\n')

export const attachmentsOf = (content: unknown): string[] =>
  objectsOf(content).flatMap((block) => {
    if (block.type !== 'image' && block.type !== 'file') return []
    return stringOf(isObject(block.attachment) ? block.attachment.name : block.name) || block.type
  })

/** The earliest builds put a message's fields on the record's data itself. */
export const messageOf = (data: Fields): Fields => (isObject(data.message) ? data.message : data)
