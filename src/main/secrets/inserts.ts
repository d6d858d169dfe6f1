import type { Found } from './found'
import { readName } from './names'
import { isPlaceholder } from './values'

const HEAD = /insert into [^\s(]{1,128} ?\(([^()]{1,1000})\)\s{0,20}values\s{0,20}/iy
const CELL =
  /\s{0,40}\(?\s{0,40}(?:N?'((?:[^'\n]|''){0,1024})'|[^,()'\n]{1,200}(?:\([^()]{0,200}\))?)\s{0,40}(\)?)(,?)/dy

/** The values that the SQL statement at `at` puts in columns with a secret's name. */
export function secretsInInsert(text: string, at: number): Found[] {
  HEAD.lastIndex = at
  const names = HEAD.exec(text)?.[1]?.split(',').map(readName) ?? []
  const isSecret = names.map((name) => name !== null && name.kind !== 'loose')
  const found: Found[] = []
  CELL.lastIndex = HEAD.lastIndex
  for (let column = 0, goesOn = isSecret.includes(true); goesOn && column < names.length; ) {
    const cell = CELL.exec(text)
    const [start, end] = cell?.indices?.[1] ?? [0, 0]
    if (isSecret[column] && !isPlaceholder(text.slice(start, end))) found.push({ kind: 'assigned secret', start, end })
    column = cell?.[2] ? 0 : column + 1
    goesOn = Boolean(cell?.[3])
  }
  return found
}
