import { type ReactNode, useState } from 'react'
import type { HookChange } from '../../shared/api'
import { attempt } from '../actions/feedback'
import { loadTools } from '../actions/settings'
import { useQuery } from '../hooks/use-query'
import { api } from '../host'
import { words } from '../language'
import { useOverview } from '../state/stores'
import { showToast } from '../state/toasts'
import { Button } from '../ui/button'
import { Callout } from '../ui/callout'
import { Dialog } from '../ui/dialog'
import { DiffView } from '../ui/diff-view'
import { Switch } from '../ui/fields'
import { ScrollArea } from '../ui/scroll-area'
import { Loaded } from '../ui/states'
import { InlineCode } from '../ui/text'
import { Setting, SettingsSection } from './setting'

interface HookRequest {
  id: string
  name: string
  install: boolean
}

function Preview({ change }: { change: HookChange }): ReactNode {
  return (
    <>
      <p>
        <InlineCode text={words.hooks.preview(change.file)} />
      </p>
      <ScrollArea className="card" label={change.file}>
        <DiffView patch={change.diff} />
      </ScrollArea>
      {change.needsTrust && <Callout tone="info">{words.hooks.trust}</Callout>}
    </>
  )
}

/** Nothing is written until the person has seen the change. */
function HookDialog({ request: { id, name, install }, onClose }: { request: HookRequest; onClose(): void }): ReactNode {
  const action = install ? 'install' : 'remove'
  const preview = useQuery(id, () => api.previewHooks(id, install))
  const apply = async (): Promise<void> => {
    if (!(await attempt(() => api.applyHooks(id, install)))) return
    await loadTools()
    showToast({ tone: 'done', text: words.hooks[`${action}Done`](name) })
    onClose()
  }
  const footer = (
    <>
      <Button onClick={onClose}>{words.common.cancel}</Button>
      <Button look="primary" disabled={!preview.value} onClick={apply}>
        {words.hooks[action]}
      </Button>
    </>
  )
  return (
    <Dialog title={words.hooks[`${action}Title`](name)} footer={footer} onClose={onClose} wide>
      <Loaded query={preview}>{(change) => <Preview change={change} />}</Loaded>
    </Dialog>
  )
}

export function Hooks(): ReactNode {
  const [request, setRequest] = useState<HookRequest | null>(null)
  const agents = useOverview((state) => state.tools?.agents)?.flatMap(({ id, name, hooks }) =>
    hooks === null ? [] : [{ id, name, hooks }],
  )
  if (!agents?.length) return null
  return (
    <SettingsSection title={words.hooks.title} help={words.hooks.help}>
      {agents.map(({ id, name, hooks }) => (
        <Setting key={id} label={name} help={words.hooks.state[hooks]}>
          {(switchId) => (
            <>
              {hooks === 'outdated' && (
                <Button onClick={() => setRequest({ id, name, install: true })}>{words.hooks.update}</Button>
              )}
              <Switch
                id={switchId}
                checked={hooks !== 'not-installed'}
                onCheckedChange={(install) => setRequest({ id, name, install })}
              />
            </>
          )}
        </Setting>
      ))}
      {request && <HookDialog request={request} onClose={() => setRequest(null)} />}
    </SettingsSection>
  )
}
