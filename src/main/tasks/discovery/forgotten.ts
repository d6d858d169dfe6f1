import type { UserData } from '../../store/user-data'
import { taskId } from './group-logs'
import type { FoundLog } from './roots'

const keysOf = new WeakMap<object, Set<string>>()

/** Goes by the log's path alone, since what is read from a log is kept. */
export function isForgotten(user: UserData, { agent, log }: FoundLog): boolean {
  const forgotten = user.all('forgotten')
  if (forgotten.size === 0) return false
  const keys = keysOf.get(forgotten) ?? new Set([...forgotten.values()].flatMap(({ logs }) => logs))
  keysOf.set(forgotten, keys)
  return keys.has(log.key) || forgotten.has(taskId(agent.id, log.parentId ?? log.sessionId))
}
