import { isObject } from '../../log-io/decoder'
import { type Fields, objectsOf } from '../../log-io/fields'
import { asText } from '../../log-io/lenient'

export const textOf = (content: unknown): string =>
  asText(content) ??
  objectsOf(content)
    .flatMap((block) => (block.type === 'text' && asText(block.text)) || [])
    .join('\n')

export const attachmentsOf = (content: unknown): string[] =>
  objectsOf(content).flatMap((block) => {
    if (block.type !== 'image' && block.type !== 'file') return []
    return asText(isObject(block.attachment) ? block.attachment.name : block.name) ?? block.type
  })

/** The earliest builds put a message's fields on the record's data itself. */
export const messageOf = (data: Fields): Fields => (isObject(data.message) ? data.message : data)
