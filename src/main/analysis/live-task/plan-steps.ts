// The steps of an approved plan, and which of them the edits since have reached.
import { marked, type Token } from 'marked'
import { baseName } from '../wording/match'

export interface PlanStep {
  /** Its heading, or the first line of its list item. */
  text: string
  /** By the files that it names: one of them has been edited, or none has. `unknown` if it names none. */
  progress: 'begun' | 'ahead' | 'unknown'
}

interface Part {
  title: string
  body: string
}

const NUMBERED = /^\D{0,12}\d{1,2}[a-z]?[.):、：]/
const FILE = /[\w-]{2,80}\.[a-z]{1,5}\b(?![.(]\w)/g
const MOST_STEPS = 40

function listItems(tokens: Token[], orderedOnly: boolean): Part[] {
  return tokens.flatMap((token) =>
    token.type === 'list' && (token.ordered || !orderedOnly)
      ? token.items.map(({ text }: { text: string }) => ({ title: text.split('\n', 1)[0] ?? '', body: text }))
      : [],
  )
}

/** Numbered headings with what stands under each, or else the items of numbered lists, or else of any list. */
function partsOf(plan: string): Part[] {
  const tokens = marked.lexer(plan)
  const sections = tokens.flatMap((token, at) => {
    if (token.type !== 'heading' || !NUMBERED.test(token.text)) return []
    const end = tokens.findIndex((next, index) => index > at && next.type === 'heading' && next.depth <= token.depth)
    const body = tokens.slice(at, end < 0 ? undefined : end).map(({ raw }) => raw)
    return { title: token.text, body: body.join('') }
  })
  return [sections, listItems(tokens, true)].find(({ length }) => length > 1) ?? listItems(tokens, false)
}

export function planSteps(plan: string, edited: string[]): PlanStep[] {
  const names = edited.map(baseName)
  return partsOf(plan)
    .slice(0, MOST_STEPS)
    .map(({ title, body }) => {
      if (names.some((name) => body.includes(name))) return { text: title, progress: 'begun' }
      return { text: title, progress: edited.length === 0 || body.search(FILE) >= 0 ? 'ahead' : 'unknown' }
    })
}
