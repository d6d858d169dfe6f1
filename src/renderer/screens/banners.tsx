import { FlaskConical, Unplug } from 'lucide-react'
import type { ReactNode } from 'react'
import { setDemo } from '../actions/settings'
import { words } from '../language'
import { useOverview } from '../state/stores'
import { Button } from '../ui/button'
import { Callout, ProblemText } from '../ui/callout'
import { DriftNotices } from './drift-notices'

/** What affects the whole window. */
export function Banners(): ReactNode {
  const lost = useOverview((state) => state.link === 'lost' && state.loaded)
  const demo = useOverview((state) => state.activity.demo && state.link !== 'refused')
  const storeProblem = useOverview((state) => state.activity.storeProblem)
  return (
    <header className="banners" aria-live="polite">
      {lost && <Callout icon={Unplug}>{words.banner.lost}</Callout>}
      {storeProblem && (
        <Callout tone="bad">
          {words.banner.store} <ProblemText problem={storeProblem} />
        </Callout>
      )}
      <DriftNotices />
      {demo && (
        <Callout
          tone="info"
          icon={FlaskConical}
          actions={<Button onClick={() => setDemo(false)}>{words.command['demo-off']}</Button>}
        >
          {words.banner.demo}
        </Callout>
      )}
    </header>
  )
}
