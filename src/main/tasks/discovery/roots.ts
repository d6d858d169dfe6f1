import { realpathSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Problem, toProblem } from '../../../shared/problem'
import { AGENTS } from '../../agents'
import type { Agent } from '../../agents/agent'
import type { Log } from '../../model/log'
import type { Machine } from '../../system/machine'

/** A folder in which an agent's logs may be. */
export interface Root {
  agent: Agent
  path: string
  /** Comes from a folder that the person added, of which most readings are wrong guesses. */
  extra: boolean
}

export interface FoundLog {
  agent: Agent
  root: string
  log: Log
}

export const rootKey = ({ agent, path }: Pick<Root, 'agent' | 'path'>): string => `${agent.id}\0${path}`

const PLATFORMS: NodeJS.Platform[] = ['linux', 'darwin', 'win32']

/** An extra folder may be a root itself, or a home folder from any system. */
export function rootsOf(machine: Machine, extraFolders: string[]): Root[] {
  return AGENTS.flatMap((agent) => {
    const own = agent.roots(machine)
    const extra = extraFolders.flatMap((home) => [
      home,
      ...PLATFORMS.flatMap((platform) => agent.roots({ home, platform, env: {} })),
    ])
    return [...new Set([...own, ...extra])].map((path) => ({ agent, path, extra: !own.includes(path) }))
  })
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false
  } catch {
    return false
  }
}

export function findLogs({ agent, path }: Root, report: (problem: Problem) => void): FoundLog[] {
  try {
    if (!statSync(path, { throwIfNoEntry: false })) return []
    return agent.find(path, report).map((log) => ({ agent, root: path, log }))
  } catch (error) {
    const problem = toProblem(error, path)
    if (problem.code !== 'not-found') report(problem)
    return []
  }
}

/** The logs that a path names, whichever agent wrote them and wherever they lie. */
export function logsAtPath(path: string): FoundLog[] {
  const spellings = new Set([resolve(path), realpathSync(path)])
  for (const file of spellings) {
    for (const agent of AGENTS) {
      const logs = agent.logsAt(file)
      if (logs.length > 0) return logs.map((log) => ({ agent, root: '', log }))
    }
  }
  return []
}
