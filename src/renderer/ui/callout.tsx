import { Info, type LucideIcon, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Problem } from '../../shared/problem'
import { words } from '../language'
import type { Tone } from './badge'

interface CalloutProps {
  tone?: Tone
  icon?: LucideIcon
  actions?: ReactNode
  children: ReactNode
}

export function Callout({ tone = 'warn', icon, actions, children }: CalloutProps): ReactNode {
  const Icon = icon ?? (tone === 'warn' || tone === 'bad' ? TriangleAlert : Info)
  return (
    <div className="callout" data-tone={tone}>
      <Icon />
      <div className="callout-text">{children}</div>
      {actions && <div className="callout-actions">{actions}</div>}
    </div>
  )
}

/** The kind of trouble in the person's language, and beside it the English sentence with file and cause. */
export function ProblemText({ problem }: { problem: Problem }): ReactNode {
  return (
    <>
      {words.problem[problem.code]}{' '}
      <span className="problem-detail" lang="en">
        {problem.message}
      </span>
    </>
  )
}
