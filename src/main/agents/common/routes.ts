import type { Route } from '../agent'

/** A prompt as the last arguments of a command. One that starts with a dash must not be read as an option. */
export const promptArguments = (prompt: string): string[] =>
  prompt.startsWith('-') ? ['--', prompt] : prompt ? [prompt] : []

/** For `<command> ID PROMPT`. The id comes from disk, so one that could pass for an option gets no command. */
export function resumeRoute(command: string[], sessionId: string, prompt: string): Route {
  if (!/^\w[\w-]*$/.test(sessionId)) return { command: null, paste: true }
  return { command: [...command, sessionId, ...promptArguments(prompt)], paste: false }
}

/** For a command that is not known to honour `--`: a space keeps a leading dash from being read as an option. */
export const undashed = (prompt: string): string => prompt.replace(/^-/, ' -')

/** Opens a session, for the person to paste the prompt into. */
export function pasteRoute(command: string[], sessionId: string): Route {
  return { command: resumeRoute(command, sessionId, '').command, paste: true }
}
