const UNKNOWN_ENDING = 'unknown-ending'
const LONGEST_REASON = 60

/** The cause of an ending that was logged in a way that no reader knows. `reason` is the agent's own word for it. */
export const unknownCause = (reason: string): string =>
  reason ? `${UNKNOWN_ENDING}:${reason.slice(0, LONGEST_REASON)}` : UNKNOWN_ENDING
