// Records that are known, and repeat what others say or say nothing that a task needs.

export const IGNORED_RECORDS: ReadonlySet<unknown> = new Set([
  'inter_agent_communication',
  'inter_agent_communication_metadata',
  'token_usage_record',
  'world_state',
])

export const IGNORED_RESPONSE_ITEMS: ReadonlySet<unknown> = new Set([
  'additional_tools',
  'compaction',
  'configuration_update',
  'context_compaction',
  'ghost_snapshot',
  'image_generation_call',
  'reasoning',
  'tool_search_call',
  'tool_search_output',
  'web_search_call',
])

export const IGNORED_EVENTS: ReadonlySet<unknown> = new Set([
  'agent_reasoning',
  'agent_reasoning_raw_content',
  'collab_agent_interaction_end',
  'collab_agent_spawn_end',
  'collab_close_end',
  'collab_resume_end',
  'collab_waiting_end',
  'context_compacted',
  'dynamic_tool_call_request',
  'dynamic_tool_call_response',
  'entered_review_mode',
  'exited_review_mode',
  'guardian_assessment',
  'image_generation_end',
  'mcp_tool_call_end',
  'sub_agent_activity',
  'thread_name_updated',
  'thread_settings_applied',
  'view_image_tool_call',
  'web_search_end',
])

export const IGNORED_ITEMS: ReadonlySet<unknown> = new Set([
  'CollabAgentToolCall',
  'ContextCompaction',
  'Extension',
  'HookPrompt',
  'McpToolCall',
  'Reasoning',
])
