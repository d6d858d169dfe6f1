import { shortenText } from '../analysis/wording/shorten'
import { type Line, RANK, WHOLE } from './line'

/** A quote is not worth starting, or lengthening, with less room than this. */
const LEAST_ROOM = 160
/** The cost of a quote's lines and marks is only known once it is rendered. */
const TRIES = 4

function atLength(line: Line, length: number): Line {
  if (!line.quote || line.text.length <= length) return line
  return { ...line, text: shortenText(line.text, length), quote: { ...line.quote, shortened: true } }
}

interface Step {
  at: number
  rank: number
  length: number
  /** Sections take turns within a rank. */
  turn: number
}

/** Of a section's quotes the newest come first, and of its other lines the first. */
function stepsOf(lines: Line[]): Step[] {
  const taken = new Map<string, number>()
  const indexes = [...lines.keys()]
  const inTurn = [...indexes.filter((at) => !lines[at]?.sizes), ...indexes.filter((at) => lines[at]?.sizes).reverse()]
  const steps = inTurn.flatMap((at) => {
    const line = lines[at]
    if (!line || line.omitted) return []
    return (line.sizes ?? [[line.rank, WHOLE]]).map(([rank, length]) => {
      const group = `${line.heading} ${rank}`
      const turn = taken.get(group) ?? 0
      taken.set(group, turn + 1)
      return { at, rank, length, turn }
    })
  })
  return steps.sort((one, other) => one.rank - other.rank || one.turn - other.turn)
}

/**
 * Starts from the essential lines, then adds lines and lengthens quotes rank by rank for as long as there is room.
 * `roomLeft` is negative for a text that is too long, as the essential lines alone may be.
 */
export function fitLines(whole: Line[], roomLeft: (lines: Line[]) => number): Line[] {
  if (roomLeft(whole) >= 0) return whole
  const lines = whole.map((line): Line => {
    return line.omitted ? line : { ...atLength(line, line.sizes?.[0]?.[1] ?? WHOLE), omitted: 'cut' }
  })
  let room: number | undefined
  for (const { at, rank, length } of stepsOf(whole)) {
    const [line, before] = [whole[at], lines[at]]
    if (!line || !before) continue
    if (rank === RANK.essential) {
      lines[at] = atLength(line, length)
      continue
    }
    room ??= roomLeft(lines)
    const shown = before.omitted ? 0 : before.text.length
    let wanted = Math.min(length, line.text.length)
    for (let tries = 0; tries < TRIES && wanted > shown; tries++) {
      if (wanted - shown > room && (!line.quote || room < LEAST_ROOM)) break
      lines[at] = atLength(line, wanted)
      const left = roomLeft(lines)
      if (left >= 0) {
        room = left
        break
      }
      wanted = Math.min(wanted, lines[at]?.text.length ?? 0) + left
      lines[at] = before
      if (!line.quote || wanted < shown + LEAST_ROOM) break
    }
  }
  return lines
}
