import { statSync } from 'node:fs'
import type { Problem } from '../../../shared/problem'
import type { Root } from '../discovery/roots'
import { FolderWatch } from './folder-watch'

interface Watched {
  root: Root
  /** Tells a folder that was deleted and made again from the one being watched. */
  identity: string
  watch: FolderWatch
  failure: Problem | null
}

function identityOf(folder: string): string | null {
  try {
    const stat = statSync(folder, { throwIfNoEntry: false })
    return stat?.isDirectory() ? `${stat.ino}:${stat.birthtimeMs}` : null
  } catch {
    return null
  }
}

/** Watches the agents' session folders, including those that do not exist yet. */
export class LogWatch {
  private readonly watched = new Map<string, Watched>()

  constructor(private readonly onChange: (root: Root, path: string) => void) {}

  /** Why a folder is not being watched, if one is not. */
  get failure(): Problem | null {
    return [...this.watched.values()].find(({ failure }) => failure)?.failure ?? null
  }

  get unwatchedRoots(): Root[] {
    return [...new Set([...this.watched.values()].filter(({ failure }) => failure).map(({ root }) => root))]
  }

  /** Brings the watches in line with what exists now. Resolves to whether any folder came or went. */
  async follow(roots: Root[]): Promise<boolean> {
    const present = new Set<string>()
    const started: Promise<void>[] = []
    for (const root of roots.filter(({ path }) => identityOf(path) !== null)) {
      for (const { folder, recursive } of root.agent.watched(root.path)) {
        const identity = identityOf(folder)
        if (identity === null) continue
        const key = `${root.agent.id}\0${folder}`
        present.add(key)
        if (this.watched.get(key)?.identity !== identity)
          started.push(this.start(key, root, folder, recursive, identity))
      }
    }
    const gone = [...this.watched.keys()].filter((key) => !present.has(key))
    for (const key of gone) this.stop(key)
    await Promise.all(started)
    return started.length + gone.length > 0
  }

  close(): void {
    for (const key of [...this.watched.keys()]) this.stop(key)
  }

  private start(key: string, root: Root, folder: string, recursive: boolean, identity: string): Promise<void> {
    this.stop(key)
    const onFailure = (problem: Problem): void => {
      watched.failure = problem
    }
    const watch = new FolderWatch({ folder, recursive, onChange: (path) => this.onChange(root, path), onFailure })
    const watched: Watched = { root, identity, watch, failure: null }
    this.watched.set(key, watched)
    return watch.ready
  }

  private stop(key: string): void {
    this.watched.get(key)?.watch.close()
    this.watched.delete(key)
  }
}
