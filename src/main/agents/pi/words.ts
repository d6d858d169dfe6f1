// pi expands attached files and skills into the person's message before it logs it.
import { contentText, objectsOf, stringOf } from '../../log-io/fields'

const FILE = /^<file name="([^"\n]+)">(?:\n[\s\S]*?\n|[^\n]*?)<\/file>\n/
const SKILL = /^<skill name="([^"\n]+)" location="[^"\n]*">\n[\s\S]*?\n<\/skill>(?:\n\n|$)/

export interface Words {
  typed: string
  attachments: string[]
  /** The text of the files and the skill. */
  context: string
}

export function wordsOf(content: unknown): Words {
  const whole = contentText(content)
  const files: string[] = []
  let rest = whole
  for (let file = FILE.exec(rest); file; file = FILE.exec(rest)) {
    files.push(file[1] ?? '')
    rest = rest.slice(file[0].length)
  }
  const [expansion = '', skill] = SKILL.exec(rest) ?? []
  rest = rest.slice(expansion.length)
  const images = objectsOf(content).flatMap(({ type, mimeType }) => (type === 'image' ? stringOf(mimeType) : []))
  return {
    typed: (skill ? `/skill:${skill} ${rest}` : rest).trim(),
    attachments: files.length > 0 ? files : images,
    context: whole.slice(0, whole.length - rest.length).trim(),
  }
}
