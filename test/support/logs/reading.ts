// Reads logs as tasks/reading does, for the tests of one reader.
import { expect } from 'vitest'
import { readRowData } from '../../../src/main/tasks/reading/head-and-tail'

export const eventsOf = (log, cursor = null) => [...log.read(cursor)].flatMap(({ events }) => events)
export const only = (kind, log) => eventsOf(log).filter((event) => event.kind === kind)
export const typedIn = (log) => only('prompt', log).map(({ text }) => text)
export const infoOf = (log) =>
  Object.assign({}, ...only('session', log).map(({ info }) => JSON.parse(JSON.stringify(info))))

const statusIn = ({ ending, waiting, problem }) => problem?.code ?? (waiting ? 'waiting' : (ending ?? 'open'))

/** The status from the whole log, having checked that a tail of any of these sizes gives no other. */
export function statusOf(log, tailSizes = []) {
  const status = statusIn(readRowData({ ...log, ends: undefined }))
  for (const size of tailSizes) {
    expect(statusIn(readRowData({ ...log, ends: () => log.ends(size) })), `a tail of ${size} bytes`).toBe(status)
  }
  return status
}

export const everyTail = (log, step = 40) =>
  Array.from({ length: Math.ceil(log.size / step) }, (_, index) => (index + 1) * step)

export function logsUnder(agent, home, env = {}, problems = []) {
  return agent
    .roots({ home, platform: 'linux', env })
    .flatMap((root) => agent.find(root, (problem) => problems.push(problem)))
}

export const running = (processes, holder = 'none') => ({
  all: () =>
    processes.map(([cwd, ...args], index) => ({ pid: 100 + index, cwd, args, startedAt: null, startTicks: null })),
  get: () => null,
  lockHolder: () => holder,
})
