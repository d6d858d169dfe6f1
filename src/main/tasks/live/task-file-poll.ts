import { readFile, stat } from 'node:fs/promises'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import type { TaskReport } from '../../../shared/task'
import { FilePoll } from './file-poll'

/** Of one task. Beyond this, looking at each would cost more than an idle app should. */
const MOST_FILES = 200

/** Git's own folder, for a repository whose top is `folder`. A submodule or a worktree names it in a file. */
async function gitFolderAt(folder: string): Promise<string | null> {
  const path = join(folder, '.git')
  const found = await stat(path).catch(() => null)
  if (!found?.isFile()) return found && path
  const named = /^gitdir: (.+)/.exec(await readFile(path, 'utf8').catch(() => ''))?.[1]
  return named ? resolve(folder, named) : null
}

/**
 * The task's files of which neither the workspace's watch nor its `git status` tells: those that are ignored, outside it
 * or in a repository below it. For the last, git's folder too, whose time moves with a commit or a switch of branch.
 */
async function filesOutOfSight(workspace: string, changes: TaskReport['changes']): Promise<string[]> {
  const gitFolders = new Map<string, string | null>()
  const files = new Set<string>()
  for (const { path, ignored, verdict } of changes) {
    if (verdict === 'unclaimed' || files.size >= MOST_FILES) continue
    let gitFolder: string | null = null
    for (let folder = dirname(path); !gitFolder && folder !== dirname(folder); folder = dirname(folder)) {
      if (!gitFolders.has(folder)) gitFolders.set(folder, await gitFolderAt(resolve(workspace, folder)))
      gitFolder = gitFolders.get(folder) ?? null
    }
    if (gitFolder) files.add(gitFolder)
    if (gitFolder || ignored || isAbsolute(path)) files.add(resolve(workspace, path))
  }
  return [...files]
}

/** Polls the files of checked tasks that watching their trees would miss. */
export class TaskFilePoll {
  private readonly tasks = new Map<string, { workspace: string; files: Promise<string[]> }>()
  private readonly files = new FilePoll()

  constructor(private readonly onChange: (workspace: string) => void) {}

  follow({ id, workspace, changes }: TaskReport): void {
    if (workspace) this.tasks.set(id, { workspace, files: filesOutOfSight(workspace, changes) })
  }

  /** Forgets the tasks that are no longer wanted. */
  async poll(isWanted: (id: string, workspace: string) => boolean): Promise<void> {
    for (const [id, task] of this.tasks) {
      if (!isWanted(id, task.workspace)) {
        this.tasks.delete(id)
        continue
      }
      const files = await task.files
      if (files.length > 0 && (await this.files.changed(id, files))) this.onChange(task.workspace)
    }
    this.files.keepOnly(new Set(this.tasks.keys()))
  }
}
