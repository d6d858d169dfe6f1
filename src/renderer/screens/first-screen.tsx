import { Archive, FlaskConical, FolderPlus } from 'lucide-react'
import { type ReactNode, useTransition } from 'react'
import { setDemo } from '../actions/settings'
import iconUrl from '../icon.svg'
import { words } from '../language'
import { archiveStanding } from '../settings/archive'
import { openDialog, useOverview } from '../state/stores'
import { Button } from '../ui/button'
import { Callout } from '../ui/callout'
import { ScrollArea } from '../ui/scroll-area'
import { Folders } from './folders'

export function FirstScreen(): ReactNode {
  const [preparing, prepare] = useTransition()
  const archive = useOverview((state) => state.activity.archive)
  const showSamples = (): void => prepare(async () => void (await setDemo(true)))
  return (
    <ScrollArea label={words.screen.noLogs}>
      <div className="first-screen">
        <img src={iconUrl} alt="" width={40} height={40} />
        <h1>{words.screen.noLogs}</h1>
        <p className="muted">{words.screen.noLogsHelp}</p>
        <div className="row">
          <Button look="primary" icon={FlaskConical} disabled={preparing} onClick={showSamples}>
            {preparing ? words.screen.preparing : words.command['demo-on']}
          </Button>
          <Button icon={FolderPlus} onClick={() => openDialog({ type: 'add-folder' })}>
            {words.screen.addFolder}
          </Button>
        </div>
        <Callout
          tone="neutral"
          icon={Archive}
          actions={<Button onClick={() => openDialog({ type: 'archive' })}>{words.workspace.change}</Button>}
        >
          <strong>{archiveStanding(archive)}</strong>
          <p className="muted">{words.archive.help}</p>
        </Callout>
        <h2 className="section-title">{words.folders.looked}</h2>
        <Folders />
      </div>
    </ScrollArea>
  )
}
