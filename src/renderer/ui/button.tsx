import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { withShortcut } from '../actions/keys'

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'danger' | 'quiet'
  icon?: LucideIcon
}

export function Button({ look = 'plain', icon: Icon, className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look} ${className}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  )
}

interface IconButtonProps extends ButtonProps {
  label: string
  shortcut?: string
}

export function IconButton({ label, shortcut, className = '', ...rest }: IconButtonProps): ReactNode {
  const title = shortcut ? withShortcut(label, shortcut) : label
  return <Button look="quiet" className={`icon-only ${className}`} aria-label={label} title={title} {...rest} />
}
