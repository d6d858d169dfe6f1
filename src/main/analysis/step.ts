import type { Source } from '../../shared/source'
import type { Action, EventBody, RunReport } from '../model/events'
import type { MaskedSecret } from '../secrets'

/** Text that Carryover wrote, found again in a log. */
export interface OwnText {
  type: 'resume' | 'handoff' | 'reminder' | 'write-note'
  /** Empty for `write-note`, which is the same for every task. */
  taskId: string
  /** The person's words and plan as a handoff note quotes them, which the new task inherits. */
  quotes: { part: 'goal' | 'earlier' | 'constraints'; text: string; context: string | null; isPlan: boolean }[]
}

/** Where a log's own relative paths start, and where those of its steps do. They differ for a subagent. */
export interface Folders {
  cwd: string
  workspace: string
}

type Body<Kind extends EventBody['kind']> = Extract<EventBody, { kind: Kind }>

/**
 * An event made ready for the folds: results are joined to their calls and orphans dropped, command output is parsed
 * once, paths inside the workspace are relative with forward slashes, and rewound events are gone.
 * Secrets are masked, except in the `output` of a call that passed: mask that before you keep any of it.
 */
export type Step = (
  | Exclude<EventBody, { kind: 'result' | 'notice' | 'rewind' | 'call' | 'session' }>
  | (Body<'call' | 'session'> & { folders?: Folders })
  | (Omit<Body<'result'>, 'run'> & { tool: string; action: Action; callSource: Source; run: RunReport | null })
  | (Omit<Body<'notice'>, 'origin'> & { origin: Body<'notice'>['origin'] | 'rewound'; own?: OwnText })
) & { at: number | null; source: Source; turn: number; masked?: MaskedSecret[] }

export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>
