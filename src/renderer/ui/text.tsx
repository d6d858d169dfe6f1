import { type ReactNode, useState } from 'react'
import type { Mark } from '../../shared/archive'
import { keyCaps } from '../actions/keys'
import { words } from '../language'
import { opening, splitCode, splitMarks } from './text-parts'

/** Plain text in which `backticks` mark code. Nothing else in it means anything. */
export function InlineCode({ text }: { text: string }): ReactNode {
  return splitCode(text).map((part) => (part.code ? <code key={part.start}>{part.text}</code> : part.text))
}

export function MarkedText({ text, marks }: { text: string; marks: Mark[] }): ReactNode {
  return splitMarks(text, marks).map((part) => (part.marked ? <mark key={part.start}>{part.text}</mark> : part.text))
}

export function ShowAll({ whole, onChange }: { whole: boolean; onChange(whole: boolean): void }): ReactNode {
  return (
    <button type="button" className="link small" aria-expanded={whole} onClick={() => onChange(!whole)}>
      {whole ? words.common.showLess : words.common.showAll}
    </button>
  )
}

interface LongTextProps {
  text: string
  as?: typeof InlineCode
  /** Holds until the person uses the button. */
  startsWhole?: boolean
}

/** The start of a long text, with a button for the rest. */
export function LongText({ text, as: Text, startsWhole = false }: LongTextProps): ReactNode {
  const [chosen, setWhole] = useState<boolean | null>(null)
  const whole = chosen ?? startsWhole
  const start = opening(text)
  const shown = whole || start === null ? text : `${start}…`
  return (
    <div className="long-text">
      <div className="log-text">{Text ? <Text text={shown} /> : shown}</div>
      {start !== null && <ShowAll whole={whole} onChange={setWhole} />}
    </div>
  )
}

export function Keys({ shortcut }: { shortcut: string }): ReactNode {
  return (
    <span className="keys">
      {keyCaps(shortcut).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  )
}
