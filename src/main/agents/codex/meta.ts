import { type Fields, fieldsOf, stringOf } from '../../log-io/fields'
import type { SessionInfo } from '../../model/events'

const optional = (value: unknown): string | undefined => stringOf(value) || undefined

/** A subagent's parent. A fork names its origin in another field, and is a task of its own. */
export function parentOf(meta: Fields): string | undefined {
  const { subagent } = fieldsOf(meta.source)
  if (!subagent && meta.thread_source !== 'subagent') return undefined
  const spawn = fieldsOf(fieldsOf(subagent).thread_spawn)
  const parent = optional(meta.parent_thread_id ?? spawn.parent_thread_id ?? meta.session_id)
  return parent === meta.id ? undefined : parent
}

export function sessionInfoOf(meta: Fields): SessionInfo {
  const git = fieldsOf(meta.git)
  const inherits = Boolean(meta.history_base)
  const info: SessionInfo = {
    parentId: parentOf(meta),
    cameFrom: optional(meta.forked_from_id),
    workspace: optional(meta.cwd),
    moved: inherits || undefined,
    branch: optional(git.branch),
    head: optional(git.commit_hash),
    version: optional(meta.cli_version),
    provider: optional(meta.model_provider),
    hints: { inherits, served: meta.source === 'vscode' },
  }
  return Object.fromEntries(Object.entries(info).filter(([, value]) => value !== undefined))
}
