import type { Project } from '../../../shared/task'
import { localPath } from '../../workspace/paths'
import type { FolderFacts } from '../../workspace/repository-roots'
import type { LogCache } from '../reading/log-cache'

/** `newest` is when the folder's latest session had begun. A later one is the sign to look again. */
type KnownFolder = FolderFacts & { newest: number }

const UNKNOWN: FolderFacts = { real: null, root: null, worktrees: [] }
/** `<repository>/.worktrees/<name>`, or the same inside an agent's hidden folder. */
const INNER_WORKTREE = /^(.+?)[\\/](?:\.worktrees|\.[^\\/]+[\\/]\.?worktrees)[\\/]/
/** Tools that keep worktrees in one place name a folder on the way after the repository. */
const OUTER_WORKTREE = /[\\/](?:\.?worktrees|workspaces|([^\\/]+)[.-]worktrees)[\\/](.+)/
const HOME = /^(?:\/root|(?:[a-z]:)?[\\/](?:home|Users)[\\/][^\\/]+)$/i

const partsOf = (path: string): string[] => path.split(/[\\/]/).filter(Boolean)
const projectAt = (root: string): Project => ({
  root,
  name:
    partsOf(root)
      .at(-1)
      ?.replace(/(?<=.)\.git$/, '') ?? root,
})

/** The repository that each task's folder belongs to. Only `lookUp` goes to the disk, and it waits for no folder. */
export class Projects {
  private facts: Map<string, KnownFolder> | undefined
  private resolved: Map<string, Project> | undefined

  constructor(
    private readonly logCache: LogCache,
    private readonly home: string,
  ) {}

  private get known(): Map<string, KnownFolder> {
    this.facts ??= this.logCache.index.all('folders')
    return this.facts
  }

  of(folder: string | null): Project | null {
    if (!folder) return null
    this.resolved ??= this.resolve()
    return this.resolved.get(folder) ?? projectAt(this.innerRoot(folder) ?? folder)
  }

  realPathOf(folder: string): string | null {
    return this.known.get(folder)?.real ?? null
  }

  /** Takes folders with the start of their latest session. */
  async lookUp(folders: ReadonlyMap<string, number>): Promise<void> {
    const due = [...folders].filter(([folder, newest]) => newest > (this.known.get(folder)?.newest ?? -1))
    if (due.length === 0) return
    const paths = [...new Set(due.flatMap(([folder]) => localPath(folder, process.platform) ?? []))]
    const { lookAtFolders } = await import('../../workspace/repository-roots')
    const found = paths.length > 0 ? await lookAtFolders(paths, this.home) : null
    for (const [folder, newest] of due) {
      const facts = found?.get(localPath(folder, process.platform) ?? '')
      const before = this.known.get(folder)
      // A worktree that has since been removed still belongs where it did.
      const known = { ...(facts?.real || !before?.root ? (facts ?? UNKNOWN) : before), newest }
      this.known.set(folder, known)
      this.logCache.index.put('folders', folder, known)
    }
    this.resolved = undefined
  }

  /** Drops what is known of every other folder. */
  keepOnly(folders: ReadonlySet<string | null>): void {
    const others = [...this.known.keys()].filter((folder) => !folders.has(folder))
    for (const folder of others) this.known.delete(folder)
    this.logCache.index.remove(others)
    this.resolved = undefined
  }

  private innerRoot(folder: string): string | undefined {
    const root = INNER_WORKTREE.exec(folder)?.[1]
    return root === undefined || root === this.home || HOME.test(root) ? undefined : root
  }

  /** Of a folder that is gone or silent, there is only what its repository remembers and what its path suggests. */
  private resolve(): Map<string, Project> {
    const all = [...this.known]
    const remembered = new Map(all.flatMap(([, { root, worktrees }]) => worktrees.map((path) => [path, root] as const)))
    const rootOf = (folder: string, { real, root }: FolderFacts): string | null =>
      real ? (root ?? folder) : (remembered.get(folder) ?? root ?? this.innerRoot(folder) ?? null)
    const byName = new Map<string, Set<string>>()
    for (const [folder, facts] of all) {
      const { root, name } = projectAt(rootOf(folder, facts) ?? (OUTER_WORKTREE.test(folder) ? '' : folder))
      byName.set(name, (byName.get(name) ?? new Set<string>()).add(root))
    }
    const outerRoot = (folder: string): string | undefined => {
      const [, sibling, rest = ''] = OUTER_WORKTREE.exec(folder) ?? []
      const roots = [sibling ?? [], ...partsOf(rest).slice(0, 2)].flat().map((name) => byName.get(name))
      const [only] = roots.find((each) => each?.size === 1) ?? []
      // A number names nothing, but the folder that holds it does.
      return only ?? /^(.+?)(?:[\\/]\.?worktrees)?[\\/]\d+$/.exec(folder)?.[1]
    }
    return new Map(
      all.map(([folder, facts]) => [folder, projectAt(rootOf(folder, facts) ?? outerRoot(folder) ?? folder)]),
    )
  }
}
