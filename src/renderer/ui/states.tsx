import { type LucideIcon, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Problem } from '../../shared/problem'
import type { Query } from '../hooks/use-query'
import { words } from '../language'
import type { Tone } from './badge'
import { Button } from './button'

interface EmptyProps {
  icon: LucideIcon
  tone?: Tone
  title: string
  actions?: ReactNode
  children?: ReactNode
}

export function Empty({ icon: Icon, tone = 'neutral', title, actions, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <span className="empty-icon" data-tone={tone}>
        <Icon />
      </span>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  )
}

export function Loading({ lines = 6 }: { lines?: number }): ReactNode {
  return (
    <div className="skeleton" role="status" aria-busy="true" aria-label={words.common.loading}>
      {[...Array(lines).keys()].map((line) => (
        <span key={line} />
      ))}
    </div>
  )
}

export function Failed({ problem, retry }: { problem: Problem; retry?: () => void }): ReactNode {
  const actions = retry && <Button onClick={retry}>{words.common.retry}</Button>
  return (
    <Empty icon={TriangleAlert} tone="bad" title={words.problem[problem.code]} actions={actions}>
      <span lang="en">{problem.message}</span>
    </Empty>
  )
}

interface LoadedProps<Value> {
  query: Query<Value>
  lines?: number
  children(value: Value): ReactNode
}

export function Loaded<Value>({ query, lines, children }: LoadedProps<Value>): ReactNode {
  if (query.problem) return <Failed problem={query.problem} retry={query.reload} />
  return query.value === null ? <Loading lines={lines} /> : children(query.value)
}
