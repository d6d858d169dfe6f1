import { X } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { ArchiveState } from '../../shared/archive'
import type { Settings } from '../../shared/settings'
import { changeSettings } from '../actions/settings'
import { formatBytes, formatNumber } from '../format'
import { words } from '../language'
import { projectChoices } from '../list/filter-choices'
import { useOverview } from '../state/stores'
import { Button, IconButton } from '../ui/button'
import { Callout, ProblemText } from '../ui/callout'
import { Dialog } from '../ui/dialog'
import { Select, Switch } from '../ui/fields'
import { Setting, SettingsSection } from './setting'

const DAYS = [30, 90, 180, 365]

export function archiveStanding({ on, bytes, filling, problem }: ArchiveState): string {
  if (problem) return words.archive.failing
  if (filling) return words.archive.filling(formatNumber(filling.done), formatNumber(filling.total))
  return `${on ? words.archive.on : words.archive.off}${bytes > 0 ? ` · ${formatBytes(bytes)}` : ''}`
}

/** A choice that removes conversations is made in two steps, since an arrow key alone changes a select. */
function Pending({ warning, change, onEnd }: { warning: string; change: Partial<Settings>; onEnd(): void }): ReactNode {
  const apply = async (): Promise<void> => {
    if (await changeSettings(change)) onEnd()
  }
  return (
    <div className="setting pending" role="alert">
      <span className="grow small">{warning}</span>
      <Button onClick={onEnd}>{words.common.cancel}</Button>
      <Button look="danger" onClick={apply}>
        {words.archive.remove}
      </Button>
    </div>
  )
}

function AgeLimit(): ReactNode {
  const days = useOverview((state) => state.settings.archiveDays)
  const [draft, setDraft] = useState<number | null>(null)
  const choices = [...new Set([...DAYS, days ?? []].flat())]
    .sort((a, b) => b - a)
    .map((count) => ({ value: String(count), label: words.archive.days(count) }))
  const choose = (value: string | null): void => {
    const wanted = value === null ? null : Number(value)
    const removes = wanted !== null && (days === null || wanted < days)
    setDraft(removes ? wanted : null)
    if (!removes) void changeSettings({ archiveDays: wanted })
  }
  return (
    <>
      <Setting label={words.archive.age} help={words.archive.ageHelp}>
        {(id) => (
          <Select
            id={id}
            value={(draft ?? days)?.toString() ?? null}
            choices={[{ value: null, label: words.archive.forever }, ...choices]}
            onChange={choose}
          />
        )}
      </Setting>
      {draft !== null && (
        <Pending
          warning={words.archive.ageWarning(draft)}
          change={{ archiveDays: draft }}
          onEnd={() => setDraft(null)}
        />
      )}
    </>
  )
}

function ExcludedProjects(): ReactNode {
  const excluded = useOverview((state) => state.settings.archiveExcluded)
  const tasks = useOverview((state) => state.tasks)
  const [draft, setDraft] = useState<string | null>(null)
  const choices = useMemo(
    () => projectChoices(tasks).filter(({ value }) => !excluded.includes(value)),
    [tasks, excluded],
  )
  return (
    <>
      <Setting label={words.archive.excluded} help={words.archive.excludedHelp}>
        {(id) => (
          <Select
            id={id}
            value={draft}
            choices={[{ value: null, label: words.archive.choose }, ...choices]}
            onChange={setDraft}
          />
        )}
      </Setting>
      {draft !== null && (
        <Pending
          warning={words.archive.excludedWarning(draft)}
          change={{ archiveExcluded: [...excluded, draft] }}
          onEnd={() => setDraft(null)}
        />
      )}
      {excluded.map((root) => (
        <div key={root} className="setting">
          <span className="mono grow">{root}</span>
          <IconButton
            icon={X}
            label={words.archive.include(root)}
            onClick={() => changeSettings({ archiveExcluded: excluded.filter((other) => other !== root) })}
          />
        </div>
      ))}
    </>
  )
}

function ArchiveControls(): ReactNode {
  const on = useOverview((state) => state.settings.archive)
  const archive = useOverview((state) => state.activity.archive)
  const size = formatBytes(archive.bytes)
  const progress = archive.filling ? ` · ${archiveStanding(archive)}` : ''
  return (
    <>
      <Setting label={words.archive.keep} help={on ? words.archive.size(size) + progress : words.archive.offHelp(size)}>
        {(id) => <Switch id={id} checked={on} onCheckedChange={(to) => changeSettings({ archive: to })} />}
      </Setting>
      {archive.problem && (
        <Callout tone="bad">
          <ProblemText problem={archive.problem} />
        </Callout>
      )}
      <AgeLimit />
      <ExcludedProjects />
    </>
  )
}

export function ArchiveSettings(): ReactNode {
  return (
    <SettingsSection title={words.archive.title} help={words.archive.help}>
      <ArchiveControls />
    </SettingsSection>
  )
}

export function ArchiveDialog(): ReactNode {
  return (
    <Dialog title={words.archive.title} wide>
      <p className="muted">{words.archive.help}</p>
      <div className="card scroll-area">
        <ArchiveControls />
      </div>
    </Dialog>
  )
}
