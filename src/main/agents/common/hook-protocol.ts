// Claude Code's hook protocol, which Codex has adopted.
import type { HookCall } from '../hook-support'

/** A tool call that fails, as a red test run does, fires only the last of these. */
export const STEP_EVENTS = ['UserPromptSubmit', 'PostToolUse', 'PostToolUseFailure']

export function readHookInput(input: Record<string, unknown>): HookCall | null {
  const { transcript_path: file, hook_event_name: event, source, agent_id: subagent } = input
  // What a subagent's hook prints goes to the subagent, and the main model would never get it.
  if (typeof file !== 'string' || typeof event !== 'string' || subagent) return null
  if (STEP_EVENTS.includes(event)) return { file, event, occasion: 'step' }
  if (event !== 'SessionStart' || (source !== 'resume' && source !== 'compact')) return null
  return { file, event, occasion: source === 'resume' ? 'resumed' : 'compacted' }
}

export const additionalContext = ({ event }: HookCall, text: string): string =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: event, additionalContext: text } })
