// Builds short sessions for the live task and the comparison. Each line is one record, numbered from 1.
import { foldMemory, NO_MEMORY, viewMemory } from '../../../src/main/analysis/memory'
import type { OwnText, RunReport, Step, StepOf } from '../../../src/main/analysis/step'
import type { Action, CompactionBody } from '../../../src/main/model/events'
import { type FactKind, isAlarm } from '../../../src/shared/facts'
import type { Failure, Outcome } from '../../../src/shared/work'

type Bare<Each> = Each extends unknown ? Omit<Each, 'at' | 'source' | 'turn' | 'callSource'> : never
export type Line = Bare<Step>[]

export const user = (text: string, via: StepOf<'prompt'>['via'] = 'typed'): Line => [{ kind: 'prompt', text, via }]
export const reply = (text: string): Line => [{ kind: 'reply', text }]
export const finish = (text = 'That is in place.'): Line => [...reply(text), { kind: 'turn-end', ending: 'completed' }]
export const stopped: Line = [{ kind: 'turn-end', ending: 'stopped' }]
export const usage = (tokens: number, window?: number): Line => [{ kind: 'usage', tokens, window }]
export const plan = (text: string): Line => [{ kind: 'plan', text }]
export const answer = (question: string, text: string): Line => [{ kind: 'answer', question, text }]
export const subagent = (from: string, text: string): Line => [{ kind: 'report', from, text }]
export const job = (id: string, type: 'agent' | 'command', text: string): Line => [{ kind: 'job', id, type, text }]
export const jobOver = (id: string): Line => [{ kind: 'job-over', id }]
export const notice = (origin: StepOf<'notice'>['origin'], text: string, own?: Partial<OwnText>): Line => [
  { kind: 'notice', origin, text, own: own && { type: 'reminder', taskId: 'task', quotes: [], ...own } },
]

const tool = (
  id: string,
  action: Action,
  outcome: Outcome,
  output = '',
  run?: Pick<RunReport, 'check' | 'outcome' | 'failures'>,
): Line => [
  { kind: 'call', id, tool: action.type, action },
  { kind: 'result', id, action, outcome, output, run: run ? { ...run, checkOutcome: run.outcome, unlisted: 0 } : null },
]

export const read = (path: string, content = 'text', range?: string) =>
  tool(path, { type: 'read', path, range }, 'passed', content)
export const edit = (path: string) =>
  tool(path, { type: 'edit', edits: [{ type: 'patch', path, hunks: [] }] }, 'passed')
export const write = (path: string) =>
  tool(path, { type: 'edit', edits: [{ type: 'write', path, content: '' }] }, 'passed')
export const shell = (command: string, output = '') =>
  tool(command, { type: 'command', command }, 'passed', output, { check: null, outcome: 'passed', failures: [] })
export const fails = (command: string, output: string) =>
  tool(command, { type: 'command', command }, 'failed', output, { check: null, outcome: 'failed', failures: [] })
export const refuse = (command: string, reason?: string): Line => [
  ...tool(command, { type: 'command', command }, 'unknown').map((step) => ({ ...step, refused: true, neverRan: true })),
  ...(reason ? user(reason, 'rejection') : []),
]

export function check(
  command: string,
  failures: Failure[] = [],
  outcome: Outcome = failures.length > 0 ? 'failed' : 'passed',
  output = '',
) {
  const kind = failures[0]?.kind === 'diagnostic' ? 'build' : 'test'
  return tool(command, { type: 'command', command }, outcome, output, { check: kind, outcome, failures })
}

export const failing = (name: string, error: string | null = null, location: string | null = null): Failure => ({
  kind: 'test',
  name,
  error,
  location,
})

export const compact = (summary: string | null, more: Partial<CompactionBody> = {}): Line => [
  { kind: 'compaction', method: 'summary', summary, retained: [], held: [], ...more },
]

export const stepsOf = (lines: Line[], sourceOf = (record: number) => ({ file: 'session.jsonl', record })) =>
  lines.flatMap((line, at) => {
    const source = sourceOf(at + 1)
    return line.map((step) => ({ ...step, at: null, turn: 1, source, callSource: source }) as Step)
  })

export const memoryOf = (...lines: Line[]) => stepsOf(lines).reduce(foldMemory, NO_MEMORY)
export const view = (...lines: Line[]) => viewMemory(memoryOf(...lines))

export const textsOf = (lines: Line[], ...kinds: FactKind[]) =>
  view(...lines).facts.flatMap(({ kind, text }) => (kinds.includes(kind) ? text : []))

export function lastCompaction(...lines: Line[]) {
  const compaction = view(...lines).compactions.at(-1)
  if (!compaction) throw new Error('The session has no compaction')
  return compaction
}

export const lostIn = (...lines: Line[]) => lastCompaction(...lines).lost.map(({ text }) => text)

export const alarmsIn = (...lines: Line[]) =>
  lastCompaction(...lines).lost.flatMap((loss) => (isAlarm(loss) ? loss.text : []))
