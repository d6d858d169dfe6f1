import { basename, join, resolve } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { gitFolders, treeStamp } from '../../workspace'
import { FolderWatch, type WatchRequest } from './folder-watch'

interface Tree {
  watches: FolderWatch[]
  failure: Problem | null
  stamp: Promise<string>
}

/** Beyond this, a tree would use up the system's watches. */
const MAX_FOLDERS = 5000
/** The files in git's own folder whose change can alter a verdict. */
const GIT_STATE = /^(HEAD|index|packed-refs|\w+_HEAD|rebase-\w+|BISECT_LOG)$/

function isUnder(path: string, folders: Set<string>): boolean {
  for (let folder = path, parent = join(path, '..'); parent !== folder; folder = parent, parent = join(parent, '..')) {
    if (folders.has(folder)) return true
  }
  return false
}

/** Watches git working trees for edits, commits and branch switches. */
export class TreeWatch {
  private readonly trees = new Map<string, Tree>()

  constructor(private readonly onChange: (workspace: string) => void) {}

  get failure(): Problem | null {
    return [...this.trees.values()].find(({ failure }) => failure)?.failure ?? null
  }

  get unwatched(): string[] {
    return [...this.trees].filter(([, { failure }]) => failure).map(([workspace]) => workspace)
  }

  has(workspace: string): boolean {
    return this.trees.has(workspace)
  }

  /** Stands in for events, where watching failed or may have missed one. */
  async poll(workspace: string): Promise<void> {
    const tree = this.trees.get(workspace)
    if (!tree) return
    const before = await tree.stamp
    tree.stamp = treeStamp(workspace)
    if ((await tree.stamp) !== before) this.onChange(workspace)
  }

  /** Takes the whole set of workspaces that are wanted, and gives those that are new. */
  follow(workspaces: string[]): string[] {
    for (const [workspace, { watches }] of this.trees) {
      if (workspaces.includes(workspace)) continue
      for (const watch of watches) watch.close()
      this.trees.delete(workspace)
    }
    const added = workspaces.filter((workspace) => !this.trees.has(workspace))
    for (const workspace of added) void this.start(workspace)
    return added
  }

  private async start(workspace: string): Promise<void> {
    const tree: Tree = { watches: [], failure: null, stamp: treeStamp(workspace) }
    this.trees.set(workspace, tree)
    const git = await gitFolders(workspace)
    if (!git || this.trees.get(workspace) !== tree) return
    const ignored = new Set([join(git.root, '.git'), ...git.ignored.map((path) => resolve(git.root, path))])
    const requests: Omit<WatchRequest, 'onChange' | 'onFailure'>[] = [
      { folder: resolve(git.root), recursive: true, ignores: (path) => isUnder(path, ignored) },
      { folder: git.gitDir, recursive: false, ignores: (path) => !GIT_STATE.test(basename(path)) },
      { folder: join(git.commonDir, 'refs'), recursive: true, ignores: (path) => path.endsWith('.lock') },
    ]
    const onFailure = (problem: Problem): void => {
      tree.failure = problem
    }
    const onChange = (): void => this.onChange(workspace)
    tree.watches = requests.map(
      (request) => new FolderWatch({ ...request, maxFolders: MAX_FOLDERS, onChange, onFailure }),
    )
  }
}
