import { stat } from 'node:fs/promises'

const stampOf = (path: string): Promise<string> =>
  stat(path).then(
    ({ size, mtimeMs }) => `${size}:${mtimeMs}`,
    () => 'absent',
  )

/** Finds changes that raise no watch event, by the sizes and times of a few files. */
export class FilePoll {
  private readonly groups = new Map<string, string>()

  /** Whether any of the files differs from the last poll of `key`. The first poll has nothing to go by, and says yes. */
  async changed(key: string, files: string[]): Promise<boolean> {
    const stamps: string[] = []
    // One at a time, so that a drive that does not answer holds up one thread and no more.
    for (const file of files) stamps.push(await stampOf(file))
    const before = this.groups.get(key)
    this.groups.set(key, stamps.join())
    return before !== stamps.join()
  }

  keepOnly(keys: ReadonlySet<string>): void {
    for (const key of this.groups.keys()) if (!keys.has(key)) this.groups.delete(key)
  }
}
