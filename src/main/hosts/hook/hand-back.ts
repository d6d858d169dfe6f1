import type { HookCall, HookSupport } from '../../agents/hook-support'
import { inFlightPrompt, reminderPrompt } from '../../handoff'
import { claimTelling } from '../../hooks/session-state'
import { withTasks } from '../../tasks'

/** Agents cut a hook's output, or move it to a file, past this size. */
const OUTPUT_LIMIT = 10_000
const SEPARATOR = '\n\n'

/**
 * What the model should be told now: empty unless there is something that it has not been told. Null while the agent
 * is in the middle of a write, so that the next step has to try again.
 */
export async function handBack(support: HookSupport, call: HookCall, statePath: string): Promise<string | null> {
  const { input, edits, isMidWrite, language } = await withTasks(
    async (tasks) => ({
      ...(await tasks.readForHook(support.agent, call.file, call.sessionId)),
      language: tasks.language,
    }),
    { scan: false },
  )
  // A log that is being resumed was torn by the kill, and will get no better.
  if (isMidWrite && call.occasion !== 'resumed') return null
  const parts: string[] = []
  if (call.occasion === 'resumed' && input.inFlight.length > 0 && claimTelling(statePath, input.inFlight)) {
    parts.push(inFlightPrompt(input, language))
  }
  const compaction = input.compactions.at(-1)
  if (compaction && claimTelling(statePath, [compaction.source.record, compaction.at])) {
    const sizeOf = (text: string): number => (support.countsBytes ? Buffer.byteLength(text) : text.length)
    const budget = OUTPUT_LIMIT - SEPARATOR.length - sizeOf(parts[0] ?? '')
    parts.push(reminderPrompt(input, { language, edits, budget, sizeOf }))
  }
  return parts.filter(Boolean).join(SEPARATOR)
}
