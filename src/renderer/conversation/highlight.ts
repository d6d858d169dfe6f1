// Marks words in what is on the page without changing the page, so it works in Markdown and in code alike.

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

export const patternOf = (marked: string[]): RegExp =>
  new RegExp(
    marked
      .toSorted((a, b) => b.length - a.length)
      .map(escaped)
      .join('|'),
    'gi',
  )

export const holdsAny = (text: string, marked: string[]): boolean => marked.length > 0 && patternOf(marked).test(text)

function rangesIn(element: Element, pattern: RegExp): Range[] {
  const ranges: Range[] = []
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { 0: found, index } of (node.textContent ?? '').matchAll(pattern)) {
      const range = new Range()
      range.setStart(node, index)
      range.setEnd(node, index + found.length)
      ranges.push(range)
    }
  }
  return ranges
}

/** Returns the first place in the current row. */
export function highlight(messages: Element, marked: string[]): Range | undefined {
  const texts = marked.length > 0 ? [...messages.querySelectorAll('.log-text, .tool-text')] : []
  const ranges = texts.flatMap((text) => rangesIn(text, patternOf(marked)))
  if ('highlights' in CSS) CSS.highlights.set('found', new Highlight(...ranges))
  const current = messages.querySelector('[aria-current]')
  return ranges.find((range) => current?.contains(range.startContainer))
}
