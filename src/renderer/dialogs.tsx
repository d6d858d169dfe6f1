import type { ReactNode } from 'react'
import { CheckDialog } from './handoff/check-dialog'
import { ExportDialog } from './handoff/export-dialog'
import { Palette } from './palette/palette'
import { ShortcutsDialog } from './palette/shortcuts-dialog'
import { CopyByHandDialog } from './screens/copy-by-hand-dialog'
import { FoldersDialog } from './screens/folders'
import { LinkDialog } from './sessions/link-dialog'
import { ArchiveDialog } from './settings/archive'
import { AddFolderDialog } from './settings/extra-folders'
import { SettingsDialog } from './settings/settings-dialog'
import { useView } from './state/stores'
import { ConfirmResumeDialog } from './task/confirm-resume-dialog'
import { ForgetDialog, ForgetProjectDialog } from './task/forget-dialog'
import { RestoreDialog } from './task/restore-dialog'
import { WorkspaceDialog } from './task/workspace-dialog'

export function Dialogs(): ReactNode {
  const dialog = useView((state) => state.dialog)
  if (dialog === null) return null
  switch (dialog.type) {
    case 'palette':
      return <Palette />
    case 'settings':
      return <SettingsDialog />
    case 'archive':
      return <ArchiveDialog />
    case 'shortcuts':
      return <ShortcutsDialog />
    case 'folders':
      return <FoldersDialog />
    case 'add-folder':
      return <AddFolderDialog />
    case 'export':
      return <ExportDialog task={dialog.task} />
    case 'check':
      return <CheckDialog task={dialog.task} />
    case 'workspace':
      return <WorkspaceDialog task={dialog.task} />
    case 'link':
      return <LinkDialog task={dialog.task} />
    case 'restore':
      return <RestoreDialog tasks={dialog.tasks} />
    case 'forget':
      return <ForgetDialog tasks={dialog.tasks} />
    case 'forget-project':
      return <ForgetProjectDialog project={dialog.project} />
    case 'confirm-resume':
      return <ConfirmResumeDialog task={dialog.task} agent={dialog.agent} />
    case 'copy-by-hand':
      return <CopyByHandDialog text={dialog.text} />
  }
}
