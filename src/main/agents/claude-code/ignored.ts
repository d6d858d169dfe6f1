// Records that are known, and say nothing that a task needs.

export const IGNORED_RECORDS: ReadonlySet<unknown> = new Set([
  'agent-color',
  'agent-name',
  'agent-setting',
  'api-request-blob',
  'api-request-route',
  'api-request-shape',
  'atis-latch',
  'attribution-snapshot',
  'bridge-session',
  'cost-state',
  'file-history-delta',
  'file-history-snapshot',
  'last-prompt',
  'mode',
  'tag',
  'task-summary',
  'tools-used',
])

/** An `api_error` is an attempt that the agent retries. The last one's failure comes as a reply. */
export const IGNORED_SYSTEM_RECORDS: ReadonlySet<unknown> = new Set([
  'api_error',
  'away_summary',
  'bridge_status',
  'informational',
  'stop_hook_summary',
])
