/** Kinds of record on screen that are known, and that are read elsewhere or say nothing that a task needs. */
export const IGNORED_KINDS: ReadonlySet<string> = new Set(
  `api_req_deleted api_req_finished api_req_rate_limit_wait browser_action browser_session_status checkpoint_created
  checkpoint_saved codebase_search_result condense_context conditional_rules_applied deleted_api_reqs generate_explanation
  hook_output_stream hook_status image info load_mcp_documentation mcp_notification mode_switch_compatibility_warning
  reasoning shell_integration_warning shell_integration_warning_with_suggestion sliding_window_truncation subagent
  subagent_usage summarize_task task_progress too_many_tools_warning tool user_edit_todos user_feedback_diff`.split(
    /\s+/,
  ),
)
