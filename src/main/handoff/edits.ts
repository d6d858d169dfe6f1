// The person's pins, rewrites and drops. Each names a line, and also holds for that line's words wherever they are quoted.
import type { LineEdit } from '../../shared/note'
import { unfence } from '../analysis/own-text'
import { splitSentences } from '../analysis/wording/sentences'
import { GAP, withOneGap } from '../analysis/wording/shorten'
import type { Formatter } from './formatter'
import { type Line, line, RANK } from './line'

const QUOTED = /“(``+ .*? ``+|(?:[^“”]|“[^“”]*”)*)”/

/** The sentences that a line quoted, as patterns that find them whatever their line breaks. */
function quotedSentences({ original }: LineEdit, formatter: Formatter): RegExp[] {
  const words = formatter.plain(unfence(QUOTED.exec(original)?.[1] ?? ''))
  return words
    .split(/…|\[masked\]/)
    .flatMap(splitSentences)
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence))
    .map((sentence) => sentence.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(' ', '\\s+'))
    .map((pattern) => new RegExp(`(?<![A-Za-z\\d])${pattern}(?![A-Za-z\\d])`, 'g'))
}

function withoutSentences(quote: Line, sentences: RegExp[]): Line[] {
  const text = sentences.reduce((rest, sentence) => rest.replace(sentence, GAP), quote.text)
  if (text === quote.text) return [quote]
  return /[\p{L}\p{N}]/u.test(text) ? [{ ...quote, text: withOneGap(text) }] : []
}

function applyEdit(target: Line, edit: LineEdit, formatter: Formatter): Line {
  const tidy = target.quote ? formatter.lines : formatter.plain
  const text = tidy(edit.text ?? '')
  const edited = text !== '' && text !== target.text
  // Nobody rewrites a line in order to have it cut.
  const isEssential = edit.pinned || edited
  return {
    ...target,
    text: edited ? text : target.text,
    edited: edited || target.edited,
    ...((edited || target.edited) && { original: tidy(edited && !target.quote ? target.text : edit.original) }),
    pinned: edit.pinned,
    omitted: edit.dropped ? 'dropped' : null,
    ...(isEssential && { rank: RANK.essential, sizes: undefined }),
  }
}

/** A line that the person added, or one that the note no longer has. `holder` is a quote that still holds its words. */
function ownLine(edit: LineEdit, holder: Line | undefined, formatter: Formatter): Line[] {
  const { heading, lineId: id, original, pinned, dropped } = edit
  const wasAdded = original === ''
  const text = formatter.lines(edit.text ?? '') || (pinned || holder ? formatter.lines(original) : '')
  if (text === '' || (dropped && !wasAdded && !holder)) return []
  const by = wasAdded || heading === 'goal' || heading === 'constraints' ? 'user' : 'agent'
  const own = line(heading, '', holder ? formatter.plain(original) : text, {
    id,
    edited: !holder,
    tags: wasAdded || holder ? [] : ['to-confirm'],
    source: holder?.source ?? null,
    ...(text.includes('\n') && { quote: { by, label: '', shortened: false } }),
  })
  return [applyEdit(own, edit, formatter)]
}

export function applyEdits(drafted: Line[], edits: LineEdit[], formatter: Formatter): Line[] {
  let lines = drafted
  for (const edit of new Map(edits.map((each) => [each.lineId, each])).values()) {
    const target = lines.find(({ id }) => id === edit.lineId)
    const sentences = target?.quote ? [] : quotedSentences(edit, formatter)
    const holds = ({ quote, text }: Line): boolean => !!quote && sentences.some((each) => text.search(each) >= 0)
    const holder = drafted.find(holds)
    const isTakenBack = edit.dropped || (edit.text !== null && edit.text !== edit.original)
    lines = lines.flatMap((each) => {
      if (each === target) return applyEdit(each, edit, formatter)
      return isTakenBack && each.quote && !each.edited ? withoutSentences(each, sentences) : each
    })
    if (!target) lines = [...lines, ...ownLine(edit, holder, formatter)]
  }
  return lines
}
