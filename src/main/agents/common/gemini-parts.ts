// Messages in the shape of the Gemini API, which Gemini CLI and its fork Qwen Code both log.
import { type Fields, fieldsOf, objectsOf, stringOf } from '../../log-io/fields'

const ATTACHED_FILES = /^\s*--- Content from referenced files ---/

export const partsOf = (content: unknown): Fields[] =>
  (Array.isArray(content) ? content : [content]).map((part) =>
    typeof part === 'string' ? { text: part } : fieldsOf(part),
  )

export const textsOf = (content: unknown): string[] =>
  partsOf(content).flatMap((part) => (!part.thought && stringOf(part.text)) || [])

export const textOf = (content: unknown): string => textsOf(content).join('')

export const responsesOf = (content: unknown): Fields[] =>
  objectsOf(objectsOf(content).map((part) => part.functionResponse))

export function responseText({ response }: Fields): string {
  const { output, error } = fieldsOf(response)
  return stringOf(output) || stringOf(error)
}

/** A message's texts, parted from the contents of the files that it names with `@`. */
export function splitAttached(content: unknown): { texts: string[]; attached: string } {
  const texts = textsOf(content)
  const at = texts.findIndex((text) => ATTACHED_FILES.test(text))
  return at < 0 ? { texts, attached: '' } : { texts: texts.slice(0, at), attached: texts.slice(at).join('') }
}

/** The types of a message's images and other media. */
export const mediaOf = (content: unknown): string[] =>
  objectsOf(partsOf(content).map((part) => part.inlineData ?? part.fileData)).map(
    ({ mimeType }) => stringOf(mimeType) || 'file',
  )
