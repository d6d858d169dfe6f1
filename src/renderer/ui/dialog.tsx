import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { words } from '../language'
import { closeDialog } from '../state/stores'
import { IconButton } from './button'

interface ModalProps {
  className: string
  onClose?: () => void
  children: ReactNode
}

let lastOpener: Element | null = null

/** A dialog that takes the palette's place gives the focus back to whatever opened the palette. */
function findOpener(): Element | null {
  if (document.activeElement !== document.body) lastOpener = document.activeElement
  return lastOpener
}

function stayOpenForToasts(event: Event): void {
  if (event.target instanceof Element && event.target.closest('.toast')) event.preventDefault()
}

/** Radix's own overlay adds a style tag, which the content policy forbids, so the backdrop is ours. */
export function Modal({ className, onClose = closeDialog, children }: ModalProps): ReactNode {
  const [opener] = useState(findOpener)
  const restoreFocus = (event: Event): void => {
    event.preventDefault()
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus()
  }
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <div className="backdrop">
          <Radix.Content
            className={className}
            aria-describedby={undefined}
            onCloseAutoFocus={restoreFocus}
            onInteractOutside={stayOpenForToasts}
          >
            {children}
          </Radix.Content>
        </div>
      </Radix.Portal>
    </Radix.Root>
  )
}

interface DialogProps {
  title: string
  wide?: boolean
  onClose?: () => void
  footer?: ReactNode
  children: ReactNode
}

export function Dialog({ title, wide = false, onClose, footer, children }: DialogProps): ReactNode {
  return (
    <Modal className={wide ? 'dialog wide' : 'dialog'} onClose={onClose}>
      <Radix.Title className="dialog-title">{title}</Radix.Title>
      <div className="dialog-body">{children}</div>
      {footer && <div className="dialog-footer">{footer}</div>}
      <Radix.Close asChild>
        <IconButton className="dialog-close" icon={X} label={words.common.close} />
      </Radix.Close>
    </Modal>
  )
}
