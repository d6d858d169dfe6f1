import { type ReactNode, useState } from 'react'
import { words } from '../language'
import { openDialog, useOverview } from '../state/stores'
import { Button } from '../ui/button'
import { Callout } from '../ui/callout'

/** A line for each agent whose sessions cannot all be read. A hidden one returns with the next version or window. */
export function DriftNotices(): ReactNode {
  const drift = useOverview((state) => state.activity.drift)
  const [hidden, setHidden] = useState<string[]>([])
  return drift
    .map(({ name, version }) => words.banner.drift(name, version))
    .filter((line) => !hidden.includes(line))
    .map((line) => (
      <Callout
        key={line}
        actions={
          <>
            <Button onClick={() => openDialog({ type: 'folders' })}>{words.banner.driftDetails}</Button>
            <Button onClick={() => setHidden([...hidden, line])}>{words.banner.driftHide}</Button>
          </>
        }
      >
        {line}
      </Callout>
    ))
}
