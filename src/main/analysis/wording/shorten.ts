// Shortens a text and keeps its lines: pasted text goes first, then the middle of each long section.
import { clip, clipStart } from '../text'
import { pastedLines } from './pasted'

export const GAP = '[…]'

export const withOneGap = (text: string): string => text.replace(/\[…\](?:\s*\[…\])+/g, GAP)

const SECTION = /\n(?=#{1,4} |\d{1,2}\. [A-Z*].{0,60}:\**\s*\n)/
const HEAD_SHARE = 0.62
/** A part shorter than this says nothing. */
const SHORTEST_PART = 40
/** What the start and end of a paste keep until the person's own words have been shortened too. */
const PASTE_ENDS = 160
const NEAR = 30

/** The start and the end, cut between lines or words where one is near. */
function withoutMiddle(text: string, length: number): string {
  if (text.length <= length) return text
  const room = length - GAP.length - 2
  if (room < SHORTEST_PART) return GAP
  const [head, tail] = [clip(text, Math.ceil(room * HEAD_SHARE)), clipStart(text, Math.floor(room * (1 - HEAD_SHARE)))]
  const isNear = (distance: number, most: number): boolean => distance >= 0 && distance < most
  const [lineEnd, lineStart, space] = [head.lastIndexOf('\n'), tail.indexOf('\n'), head.lastIndexOf(' ')]
  const end = isNear(head.length - lineEnd, head.length / 2) ? lineEnd : isNear(head.length - space, NEAR) ? space : -1
  const start = isNear(lineStart, tail.length / 2) ? lineStart : isNear(tail.indexOf(' '), NEAR) ? tail.indexOf(' ') : 0
  const joint = text.includes('\n') ? '\n' : ' '
  return [head.slice(0, end), GAP, tail.slice(start + 1)].join(joint)
}

/** The largest cap under which all the parts together fit. Short parts stay whole. */
function fairShare(parts: string[], room: number): number {
  const lengths = parts.map(({ length }) => length).sort((one, other) => one - other)
  let left = room
  for (const [at, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - at))
    if (length > share) return share
    left -= length
  }
  return Number.POSITIVE_INFINITY
}

function withShorterPastes(text: string, length: number): string {
  const lines = text.split('\n')
  const pasted = pastedLines(lines)
  const runs: { text: string; pasted: boolean }[] = []
  lines.forEach((line, at) => {
    const last = runs.at(-1)
    if (last && (last.pasted === pasted[at] || line.trim() === '')) last.text += `\n${line}`
    else runs.push({ text: line, pasted: pasted[at] === true })
  })
  const pastes = runs.filter((run) => run.pasted).map((run) => run.text)
  const room = length - text.length + pastes.join('').length
  const cap = fairShare(pastes, Math.max(room, Math.min(PASTE_ENDS, length / 4)))
  return runs.map((run) => (run.pasted ? withoutMiddle(run.text, cap) : run.text)).join('\n')
}

/** The last section of a plan is its verification, and that of a summary the next step, so it gets a double share. */
function withShorterSections(text: string, length: number): string {
  const sections = text.split(SECTION)
  const last = withoutMiddle(sections.pop() ?? '', Math.max(length / 4, (2 * length) / (sections.length + 2)))
  const cap = fairShare(sections, length - last.length - sections.length)
  if (sections.length === 0 || cap < SHORTEST_PART * 3) return withoutMiddle(text, length)
  const start = sections.map((section) => withoutMiddle(section, cap)).join('\n')
  return `${start}\n${withoutMiddle(text.split(SECTION).at(-1) ?? '', length - start.length - 1)}`
}

export function shortenText(text: string, length: number): string {
  if (text.length <= length) return clip(text, length)
  const own = withShorterPastes(text, length)
  const shorter = own.length <= length ? own : withShorterSections(own, length)
  return clip(withOneGap(shorter), length)
}
