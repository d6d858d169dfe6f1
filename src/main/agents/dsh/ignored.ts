// Records that are known, and repeat what others say or say nothing that a task needs.

export const IGNORED_RECORDS: ReadonlySet<string> = new Set(
  `agent-preset/selected approval/policy command/done compaction/prune deliverables/presented developer/message
  feedback/message-delete feedback/message-put feedback/record hook/invoked image/offload job/registered
  llm/retry-started model/selection permission/preset reasoning-chunks request/header sandbox/mode schedule/change
  session-log-deepseek/delivery-accepted session/title-llm-request step/end step/start subagent/catalog
  subagent/descriptor subagent/model-selection-policy system/message team/member team/message/delivered
  team/message/queued team/mode team/task tool-call-chunks tool-workflow/agent-end tool-workflow/agent-start
  tool-workflow/run-end tool-workflow/run-start web/deepseek-search-llm-request workspace/changes`.split(/\s+/),
)
