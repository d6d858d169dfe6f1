import type { ReactNode } from 'react'
import { words } from '../language'
import { Dialog } from '../ui/dialog'

export function CopyByHandDialog({ text }: { text: string }): ReactNode {
  return (
    <Dialog title={words.copyByHand.title} wide>
      <p className="muted">{words.copyByHand.help}</p>
      <textarea
        className="input mono"
        rows={14}
        readOnly
        aria-label={words.copyByHand.title}
        value={text}
        onFocus={(event) => event.target.select()}
      />
    </Dialog>
  )
}
