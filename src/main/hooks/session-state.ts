// The small files that hold how far the hook has got with a session, and what it has said.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'

const KEPT_MS = 60 * 24 * 60 * 60_000

/** The start of the names of one session's files. */
export function statePathOf(dataFolder: string, agent: string, log: string): string {
  const name = basename(log).replace(/[^\w-]/g, '_')
  return join(dataFolder, 'hooks', `${agent}-${name.slice(-150)}`)
}

export interface HookProgress {
  /** How far the log has been dealt with. */
  mark: number
  /** How often a compaction beyond that has been read for without success. */
  tries: number
}

export function readProgress(statePath: string): HookProgress {
  try {
    const [mark, tries] = readFileSync(`${statePath}.seen`, 'latin1').split(' ').map(Number)
    return { mark: mark || 0, tries: tries || 0 }
  } catch {
    return { mark: 0, tries: 0 }
  }
}

export function saveProgress(statePath: string, { mark, tries }: HookProgress): void {
  mkdirSync(dirname(statePath), { recursive: true, mode: 0o700 })
  writeFileSync(`${statePath}.seen`, `${mark} ${tries}`, { mode: 0o600 })
}

export function forgetSession(dataFolder: string, agent: string, log: string): void {
  const path = statePathOf(dataFolder, agent, log)
  const names = existsSync(dirname(path)) ? readdirSync(dirname(path)) : []
  for (const name of names.filter((each) => each.startsWith(`${basename(path)}.`)))
    rmSync(join(dirname(path), name), { force: true })
}

function forgetOldSessions(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const modifiedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
    if (Date.now() - modifiedAt > KEPT_MS) rmSync(file, { force: true })
  }
}

/** True for only one of the hooks that parallel tool calls start at once. */
export function claimTelling(statePath: string, what: unknown): boolean {
  mkdirSync(dirname(statePath), { recursive: true, mode: 0o700 })
  forgetOldSessions(dirname(statePath))
  try {
    writeFileSync(`${statePath}.${crc32(JSON.stringify(what))}.told`, '', { flag: 'wx', mode: 0o600 })
    return true
  } catch {
    return false
  }
}
