const UNKNOWN_ENDING = 'unknown-ending'
const LONGEST_REASON = 60

/** Fewer unknown records than make up a turn are taken for new bookkeeping. */
export const RECORDS_OF_A_TURN = 3

/** The cause of an ending that was logged in a way that no reader knows. `reason` is the agent's own word for it. */
export const unknownCause = (reason: string): string =>
  reason ? `${UNKNOWN_ENDING}:${reason.slice(0, LONGEST_REASON)}` : UNKNOWN_ENDING

/** The reason in an `unknownCause`, which may be empty. Null for any other cause. */
export const unknownReason = (cause: string | null): string | null =>
  cause?.startsWith(UNKNOWN_ENDING) ? cause.slice(UNKNOWN_ENDING.length + 1) : null
