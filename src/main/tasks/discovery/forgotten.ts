import type { UserData } from '../../store/user-data'
import { taskId } from './group-logs'
import type { FoundLog } from './roots'

const keysOf = new WeakMap<object, Set<string>>()

export function isForgottenLog(user: UserData, key: string): boolean {
  const forgotten = user.all('forgotten')
  const keys = keysOf.get(forgotten) ?? new Set([...forgotten.values()].flatMap(({ logs }) => logs))
  keysOf.set(forgotten, keys)
  return keys.has(key)
}

/** Goes by the log's path alone, since what is read from a log is kept. */
export const isForgotten = (user: UserData, { agent, log }: FoundLog): boolean =>
  isForgottenLog(user, log.key) || user.all('forgotten').has(taskId(agent.id, log.parentId ?? log.sessionId))
