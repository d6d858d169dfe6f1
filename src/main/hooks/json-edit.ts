// Edits that touch nothing but the inserted text, so that removing it gives back the same bytes. A formatter-based
// edit would restyle the neighbouring lines.
import type { Node } from 'jsonc-parser'

const endOf = (node: Node): number => node.offset + node.length

function indentAt(text: string, offset: number): string {
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? ''
}

/** Adds a last element to a list, or with `key` a last property to an object, in the file's own style. */
export function appendChild(text: string, parent: Node, key: string | null, value: unknown): string {
  const last = parent.children?.at(-1)
  const newline = text.includes('\r\n') ? '\r\n' : '\n'
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const outer = indentAt(text, parent.offset)
  const indent = last ? indentAt(text, last.offset) : outer + step
  const isOnOneLine = last !== undefined && !text.slice(parent.offset, last.offset).includes('\n')
  const name = key === null ? '' : `${JSON.stringify(key)}: `
  const child = isOnOneLine
    ? name + JSON.stringify(value)
    : `\n${name}${JSON.stringify(value, null, step)}`.replaceAll('\n', newline + indent)
  if (last) return `${text.slice(0, endOf(last))},${child}${text.slice(endOf(last))}`
  const inside = text.slice(parent.offset + 1, endOf(parent) - 1)
  return (
    text.slice(0, parent.offset + 1) +
    child +
    (inside.includes('\n') ? '' : newline + outer) +
    text.slice(parent.offset + 1)
  )
}

/** What must stay of the text beside something that goes: its comments, without the comma. */
function commentsIn(gap: string): string {
  return gap.includes('/') ? gap.replace(/(\/\/.*|\/\*[\s\S]*?\*\/)|,/g, '$1') : ''
}

/** Removes a list's element or an object's property. */
export function removeChild(text: string, child: Node): string {
  const siblings = child.parent?.children ?? []
  const index = siblings.indexOf(child)
  const [before, after] = [siblings[index - 1], siblings[index + 1]]
  if (before)
    return text.slice(0, endOf(before)) + commentsIn(text.slice(endOf(before), child.offset)) + text.slice(endOf(child))
  if (after)
    return text.slice(0, child.offset) + commentsIn(text.slice(endOf(child), after.offset)) + text.slice(after.offset)
  const parent = child.parent ?? child
  const tail = text.slice(endOf(child), endOf(parent) - 1)
  const rest = text.slice(parent.offset + 1, child.offset) + (tail.includes(',') ? commentsIn(tail) : tail)
  return text.slice(0, parent.offset + 1) + (rest.trim() === '' ? '' : rest) + text.slice(endOf(parent) - 1)
}
