import type { Problem } from '../../../shared/problem'
import type { Settings } from '../../../shared/settings'
import type { TaskList } from '../task-list'

export type ArchiveSettings = Pick<Settings, 'archive' | 'archiveDays' | 'archiveExcluded'>

export interface ArchiveSummary extends ArchiveSettings {
  file: string
  bytes: number
  tasks: number
  problem: Problem | null
}

export function summariseArchive({ archive, user }: TaskList): ArchiveSummary {
  const { archive: on, archiveDays, archiveExcluded } = user.settings
  const tasks = new Set([...archive.entries.values()].map(({ task }) => task)).size
  const { file, bytes, problem } = archive
  return { archive: on, archiveDays, archiveExcluded, file, bytes, tasks, problem }
}

export function changeArchiveSettings(
  { user }: TaskList,
  change: (settings: ArchiveSettings) => Partial<ArchiveSettings>,
): void {
  user.transaction(() => user.saveSettings(change(user.settings)))
}
