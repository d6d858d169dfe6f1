import { oneLine } from '../analysis/text'
import { maskSecrets } from '../secrets'

const TITLE_LENGTH = 120
/** A shorter first sentence, such as a greeting, says too little to stand alone. */
const FIRST_SENTENCE = /^(?:.{20,}?(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?= )|.{8,}?[。！？])/

/** A task's title, from the agent's own or from the first request. It reaches notifications, so secrets are masked. */
export function titleFrom(text: string): string {
  const plain = text.replace(/^[#>\s]+/, '').replace(/\*\*(?=\S)(.{1,200}?)\*\*/g, '$1')
  const { text: masked } = maskSecrets(oneLine(plain, TITLE_LENGTH * 4))
  return oneLine((FIRST_SENTENCE.exec(masked)?.[0] ?? masked).replace(/(?<!\.)[.。]$/, ''), TITLE_LENGTH)
}
