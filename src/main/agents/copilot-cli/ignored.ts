// Records that are known, and repeat what others say or say nothing that a task needs.

/** `model.` is the trace of a request made on the side, such as for a summary. */
const FAMILIES =
  /^(?:model\.|mcp\.|external_tool\.|permission\.message|(?:session|assistant)\.(?:fusion_|canvas\.|schedule_))/

const TYPES = new Set(
  `assistant.reasoning hook.start permission.assentDetected permission.carriedForward permission.contextualAuthorization
  session.auto_mode_resolved session.autopilot_objective_changed session.binary_asset session.completion_receipt
  session.handoff session.info session.mode_notice_delivered session.model_deselected session.permission_recovery
  session.permissions_changed session.plan_changed session.remote_steerable_changed
  session.request_body_compression_disabled session.session_limits_changed session.usage_checkpoint session.warning
  session.workspace_file_changed skill.context_delivered skill.context_delivered_ref skill.invoked skill.invoked_ref
  subagent.configured subagent.deselected subagent.selected subagent.started system.message
  tool_search.activated`.split(/\s+/),
)

export const isIgnored = (type: string): boolean => TYPES.has(type) || FAMILIES.test(type)
