import type { ComponentProps, ReactNode } from 'react'
import type { Source } from '../../shared/source'
import { showSource } from '../actions/selection'
import { words } from '../language'

export function SourceLink({ source, ...rest }: { source: Source } & ComponentProps<'button'>): ReactNode {
  const { file, record, row, session } = source
  const place = row === undefined ? words.source.record(record) : words.source.message(row)
  return (
    <button
      type="button"
      {...rest}
      className="source-link"
      title={words.source.place(file, record)}
      onClick={() => showSource(source)}
    >
      {session ? words.source.earlierSession : place}
    </button>
  )
}
