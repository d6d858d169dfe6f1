import { X } from 'lucide-react'
import { type FormEvent, type ReactNode, useState } from 'react'
import { changeSettings } from '../actions/settings'
import { words } from '../language'
import { openDialog, useOverview } from '../state/stores'
import { Button, IconButton } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { FolderField } from '../ui/fields'
import { SettingsSection } from './setting'

export function ExtraFolders(): ReactNode {
  const folders = useOverview((state) => state.settings.extraFolders)
  const [draft, setDraft] = useState('')
  const add = async (event: FormEvent): Promise<void> => {
    event.preventDefault()
    if (await changeSettings({ extraFolders: [...folders, draft] })) setDraft('')
  }
  return (
    <SettingsSection title={words.settings.folders} help={words.settings.foldersHelp}>
      {folders.map((folder) => (
        <div key={folder} className="setting">
          <span className="mono grow">{folder}</span>
          <IconButton
            icon={X}
            label={words.settings.removeFolder(folder)}
            onClick={() => changeSettings({ extraFolders: folders.filter((other) => other !== folder) })}
          />
        </div>
      ))}
      <form className="setting" onSubmit={add}>
        <FolderField label={words.screen.addFolder} value={draft} onChange={setDraft} />
        <Button type="submit" disabled={!draft.trim()}>
          {words.settings.add}
        </Button>
      </form>
      <div className="setting">
        <button type="button" className="link" onClick={() => openDialog({ type: 'folders' })}>
          {words.command.folders}
        </button>
      </div>
    </SettingsSection>
  )
}

export function AddFolderDialog(): ReactNode {
  return (
    <Dialog title={words.screen.addFolder} wide>
      <ExtraFolders />
    </Dialog>
  )
}
