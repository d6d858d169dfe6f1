import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { NoteLine } from '../../shared/note'
import { words } from '../language'
import { Markdown } from '../ui/markdown'
import { InlineCode } from '../ui/text'
import { opening } from '../ui/text-parts'
import { isLong } from './layout'

interface QuoteProps {
  quote: NonNullable<NoteLine['quote']>
  text: string
  badges: ReactNode
}

/** Somebody's words under a label that says whose they are. A long text shows its start until it is unfolded. */
export function Quote({ quote, text, badges }: QuoteProps): ReactNode {
  const [unfolded, setUnfolded] = useState(false)
  const folded = isLong(text) && !unfolded
  const shown = folded ? (opening(text) ?? text) : text
  const label = (
    <>
      <InlineCode text={quote.label || words.note.quoted[quote.by]} />
      {quote.shortened && ` · ${words.note.shortened}`}
    </>
  )
  return (
    <>
      <div className="quote-label">
        {isLong(text) ? (
          <button type="button" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {label}
            <ChevronRight className="chevron" />
          </button>
        ) : (
          label
        )}{' '}
        {badges}
      </div>
      <div className={folded ? 'line-text clamp preview' : 'line-text log-text'} data-by={quote.by}>
        {quote.by === 'user' ? shown : <Markdown text={shown} />}
      </div>
    </>
  )
}
