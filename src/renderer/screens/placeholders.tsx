import { CircleCheck, KeyRound, Search, Unplug } from 'lucide-react'
import type { ReactNode } from 'react'
import { words } from '../language'
import { useOverview, useView } from '../state/stores'
import { isFiltered } from '../state/view'
import { Empty, Loading } from '../ui/states'
import { InlineCode } from '../ui/text'

export function NoToken(): ReactNode {
  return (
    <Empty icon={KeyRound} title={words.screen.noToken}>
      <InlineCode text={words.screen.noTokenHelp} />
    </Empty>
  )
}

export function NoConnection(): ReactNode {
  return (
    <Empty icon={Unplug} tone="warn" title={words.screen.noConnection}>
      <InlineCode text={words.screen.noConnectionHelp} />
    </Empty>
  )
}

export function NoSelection(): ReactNode {
  const listed = useOverview((state) => state.activity.listed)
  const filtered = useView(isFiltered)
  if (!listed) return <Loading />
  if (filtered) return <Empty icon={Search} title={words.screen.choose} />
  return (
    <Empty icon={CircleCheck} tone="good" title={words.screen.allClear}>
      {words.screen.allClearHelp}
    </Empty>
  )
}
