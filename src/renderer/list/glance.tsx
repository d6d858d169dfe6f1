import { CircleCheck, MessageCircleQuestionMark, Unplug, X } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import type { Look } from '../../shared/api'
import { cutOffTogether } from '../../shared/cut-off'
import { focusList } from '../actions/focus'
import { closeGlance, toggleNews } from '../actions/glance'
import { withShortcut } from '../actions/keys'
import { formatNumber, formatRecent } from '../format'
import { useNow } from '../hooks/use-now'
import { words } from '../language'
import { countNews, NEWS, type News } from '../state/news'
import { openDialog, useOverview, useView } from '../state/stores'
import type { Mark } from '../ui/badge'
import { Button, IconButton } from '../ui/button'

const MARKS: Record<News, Mark> = {
  stalled: { tone: 'bad', icon: Unplug },
  waiting: { tone: 'info', icon: MessageCircleQuestionMark },
  finished: { tone: 'good', icon: CircleCheck },
}

function SinceLastLook({ look }: { look: Look }): ReactNode {
  const now = useNow()
  const tasks = useOverview((state) => state.tasks)
  const chosen = useView((state) => state.filters.news?.kind)
  const counts = useMemo(() => countNews(tasks.values(), look), [tasks, look])
  const title = words.glance.since(formatRecent(look.at, now))
  const close = (): void => {
    closeGlance()
    focusList()
  }
  return (
    <section className="news" aria-label={title}>
      <div className="row">
        <strong className="truncate grow">{title}</strong>
        <IconButton icon={X} label={words.command['close-glance']} onClick={close} />
      </div>
      <div className="news-counts">
        {NEWS.map((kind) => {
          const { tone, icon: Icon } = MARKS[kind]
          return (
            <button
              key={kind}
              type="button"
              title={words.command[`news-${kind}`]}
              aria-pressed={kind === chosen}
              disabled={counts[kind] === 0 && kind !== chosen}
              onClick={() => toggleNews(kind)}
            >
              <strong>
                <Icon className="status-icon" data-tone={counts[kind] > 0 ? tone : 'neutral'} />
                {formatNumber(counts[kind])}
              </strong>{' '}
              {words.glance[kind]}
            </button>
          )
        })}
      </div>
    </section>
  )
}

/** A single session has its own Continue button. */
function CutOff(): ReactNode {
  const all = useOverview((state) => state.tasks)
  const tasks = useMemo(() => cutOffTogether(all.values()), [all])
  if (tasks.length < 2) return null
  return (
    <div className="row cut-off">
      <span className="grow">{words.glance.cutOff(tasks.length)}</span>
      <Button
        title={withShortcut(words.command['restore-all'], 'a')}
        onClick={() => openDialog({ type: 'restore', tasks })}
      >
        {words.restore.open}
      </Button>
    </div>
  )
}

export function Glance(): ReactNode {
  const look = useView((state) => state.glance)
  return (
    <div className="glance">
      {look && <SinceLastLook look={look} />}
      <CutOff />
    </div>
  )
}
