import { type ReactNode, useState } from 'react'
import { keyCaps } from '../actions/keys'
import { words } from '../language'
import { opening, splitCode } from './text-parts'

/** Plain text in which `backticks` mark code. Nothing else in it means anything. */
export function InlineCode({ text }: { text: string }): ReactNode {
  return splitCode(text).map((part) => (part.code ? <code key={part.start}>{part.text}</code> : part.text))
}

export function ShowAll({ whole, onChange }: { whole: boolean; onChange(whole: boolean): void }): ReactNode {
  return (
    <button type="button" className="link small" aria-expanded={whole} onClick={() => onChange(!whole)}>
      {whole ? words.common.showLess : words.common.showAll}
    </button>
  )
}

/** The start of a long text, with a button for the rest. */
export function LongText({ text, as: Text }: { text: string; as?: typeof InlineCode }): ReactNode {
  const [whole, setWhole] = useState(false)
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
