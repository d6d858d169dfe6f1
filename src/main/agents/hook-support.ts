// A hook runs at every step of an agent, so these modules stay apart from the readers and import next to nothing.
import type { Machine } from '../system/machine'

export interface HookCall {
  /** The session's log. */
  file: string
  /** Where that file holds many sessions. */
  sessionId?: string
  /** The agent's name for the event, for the answer. */
  event: string
  /** `compacted` is the moment right after a compaction, whose record may still be on its way to disk. */
  occasion: 'step' | 'compacted' | 'resumed'
}

export type HookConfig =
  /** A JSON file with `hooks.<event>[].hooks[]`. `offSwitch` names a setting in it that stops every hook. */
  | {
      type: 'json'
      file: string
      events: { name: string; matcher?: string }[]
      offSwitch?: string
      timeoutInMs?: boolean
    }
  /** An executable file that is ours alone. */
  | { type: 'script'; file: string }
  /** A JavaScript module that is ours alone. `source` finds the hook's command line in the constant `COMMAND`. */
  | { type: 'plugin'; file: string; source: string }

export interface HookSupport {
  agent: string
  /** Null for an event whose output would not reach the main model, or would come too early. */
  read(input: Record<string, unknown>, machine: Machine): HookCall | null
  answer(call: HookCall, text: string): string
  /** The agent's cap on what a hook says is in bytes of UTF-8, and not in characters. */
  countsBytes?: boolean
  /**
   * How a compaction shows without parsing: as bytes appended to the log, or as a file beside it that changes. A plugin
   * that calls the hook only after a compaction needs none.
   */
  sign?: { marker: string } | { sideFile(log: string): string }
  config(machine: Machine): HookConfig
  /** A TOML file whose `[features]` stop every hook when the first of `names` that is set is false. */
  features?(machine: Machine): { file: string; names: string[] }
  /** The agent runs a new hook only once the person has accepted it there. */
  needsTrust: boolean
  /** On Windows it runs hooks in Git Bash where Git is installed. Otherwise they run in PowerShell. */
  prefersGitBash?: boolean
}
