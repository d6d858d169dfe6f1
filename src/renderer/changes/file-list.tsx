import { type ReactNode, useState } from 'react'
import type { TaskReport } from '../../shared/task'
import type { Change } from '../../shared/work'
import { words } from '../language'
import { Button } from '../ui/button'
import { ChangeCard } from './change-card'

const FILES_AT_ONCE = 100
const OPEN_AT_FIRST = { files: 3, lines: 120 }

const isSmall = ({ added, removed, verdict }: Change): boolean =>
  verdict !== 'unclaimed' && (added ?? 0) + (removed ?? 0) <= OPEN_AT_FIRST.lines

interface FileListProps {
  report: TaskReport
  changes: Change[]
  opensFirst?: boolean
}

export function FileList({ report, changes, opensFirst = false }: FileListProps): ReactNode {
  const [limit, setLimit] = useState(FILES_AT_ONCE)
  return (
    <>
      {changes.slice(0, limit).map((change, index) => (
        <ChangeCard
          key={change.path}
          taskId={report.id}
          change={change}
          withVerdict={change.verdict !== 'unverified' || !report.repository.problem}
          defaultOpen={opensFirst && index < OPEN_AT_FIRST.files && isSmall(change)}
        />
      ))}
      {changes.length > limit && (
        <Button onClick={() => setLimit(limit * 4)}>{words.changes.moreFiles(changes.length - limit)}</Button>
      )}
    </>
  )
}
