// Builds short sessions for the ledger and the detector. Each line is one record, numbered from 1.
import { foldMemory, NO_MEMORY, viewMemory } from '../../../src/main/analysis/memory'
import type { OwnText, RunReport, Step, StepOf } from '../../../src/main/analysis/step'
import type { Action, CompactionBody } from '../../../src/main/model/events'
import type { FactKind } from '../../../src/shared/facts'
import type { Todo } from '../../../src/shared/task'
import type { Failure, Outcome } from '../../../src/shared/work'

type Bare<Each> = Each extends unknown ? Omit<Each, 'at' | 'source' | 'turn' | 'callSource'> : never
export type Line = Bare<Step>[]

export const user = (text: string, via: StepOf<'prompt'>['via'] = 'typed'): Line => [{ kind: 'prompt', text, via }]
export const reply = (text: string): Line => [{ kind: 'reply', text }]
export const finish = (text = 'That is in place.'): Line => [...reply(text), { kind: 'turn-end', ending: 'completed' }]
export const stopped: Line = [{ kind: 'turn-end', ending: 'stopped' }]
export const usage = (tokens: number, window?: number): Line => [{ kind: 'usage', tokens, window }]
export const todos = (...list: [string, Todo['status']][]): Line => [
  { kind: 'todos', todos: list.map(([text, status]) => ({ text, status })) },
]
export const notice = (origin: StepOf<'notice'>['origin'], text: string, own?: Partial<OwnText>): Line => [
  { kind: 'notice', origin, text, own: own && { type: 'reminder', taskId: 'task', goal: [], rules: [], ...own } },
]

const tool = (id: string, action: Action, outcome: Outcome, output = '', run: RunReport | null = null): Line => [
  { kind: 'call', id, tool: action.type, action },
  { kind: 'result', id, action, outcome, output, run },
]

export const read = (path: string, content = 'text', range?: string) =>
  tool(path, { type: 'read', path, range }, 'passed', content)
export const edit = (path: string) =>
  tool(path, { type: 'edit', edits: [{ type: 'patch', path, hunks: [] }] }, 'passed')
export const write = (path: string) =>
  tool(path, { type: 'edit', edits: [{ type: 'write', path, content: '' }] }, 'passed')
export const shell = (command: string, output = '') =>
  tool(command, { type: 'command', command }, 'passed', output, { check: null, outcome: 'passed', failures: [] })
export const propose = (command: string): Line => shell(command).slice(0, 1)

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

export const stepsOf = (lines: Line[]) =>
  lines.flatMap((line, at) => {
    const source = { file: 'session.jsonl', record: at + 1 }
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
