import { liveTaskOf } from '../../src/main/analysis/live-task'
import { foldMemory, NO_MEMORY, viewMemory } from '../../src/main/analysis/memory'
import { buildNote } from '../../src/main/handoff'
import { NOT_DELIVERED } from '../../src/shared/work'
import { stepsOf, user } from '../analysis/memory/session'

export const LOG = '/logs/session.jsonl'
export const NOW = Date.UTC(2026, 0, 2, 9, 30)

export const at = (row) => ({ file: LOG, record: row * 10, row })

export const fact = (kind, text, more = {}) => ({
  id: `${kind}-${text}`,
  kind,
  text,
  context: null,
  location: null,
  confirmed: true,
  due: false,
  lost: false,
  source: at(1),
  ...more,
})

export const change = (path, verdict = 'present', more = {}) => ({
  path,
  verdict,
  kind: 'modified',
  renamedFrom: null,
  ignored: false,
  added: 4,
  removed: 1,
  symbols: [],
  foundIn: null,
  editUnconfirmed: false,
  problem: null,
  source: verdict === 'unclaimed' ? null : at(5),
  ...more,
})

export const run = (command, outcome, more = {}) => ({
  command,
  outcome,
  stale: false,
  check: 'test',
  failures: [],
  changedSince: [],
  source: at(7),
  ...more,
})

export const repository = (more = {}) => ({
  problem: null,
  branch: 'main',
  head: 'a1b2c3d4'.repeat(5),
  previousBranch: null,
  previousHead: null,
  operation: null,
  moreUnclaimed: 0,
  ...more,
})

/** The parts of a report that come from what was said. Each line is one message. */
export function said(...lines) {
  const memory = stepsOf(lines, at).reduce(foldMemory, NO_MEMORY)
  const { facts, compactions } = viewMemory(memory)
  return { liveTask: liveTaskOf(memory.conversation), modelContext: memory.context, facts, compactions }
}

export const GOAL = fact('goal', 'Make the invoice total in src/total.ts round to cents.')
export const RULE = fact('rule', 'Do not touch the database schema.', { source: at(3) })
export const FAILING = fact('failing-test', 'rounds half a cent up', { source: at(7) })
export const FAILURE = { kind: 'test', name: FAILING.text, error: 'expected 1.01', location: 'test/total.test.ts:9' }
export const FOLDER_GONE = { code: 'folder-gone', file: '/shop', message: '/shop: the folder is gone' }

/** The request is message 1, and the rule message 3. */
export const ASKED = [user(GOAL.text), [], user(RULE.text)]

export const report = (more = {}) => ({
  id: 'agent:6f92a009-d836',
  agent: 'agent',
  agentName: 'Agent',
  sessionId: '6f92a009-d836',
  title: 'Round invoice totals',
  workspace: '/shop',
  logFile: LOG,
  archived: false,
  status: 'interrupted',
  unfinished: null,
  silent: false,
  updatedAt: '2026-01-02T09:00:00.000Z',
  resetsAt: null,
  turn: 2,
  abortCause: null,
  partialReply: null,
  error: null,
  waitingFor: null,
  inFlight: [],
  evidence: [{ type: 'open', detail: '', source: at(9) }],
  lastReply: null,
  todos: [],
  todosSource: at(4),
  commands: [],
  changes: [],
  delivery: { ...NOT_DELIVERED, from: 'git' },
  repository: repository(),
  ...said(...ASKED),
  facts: [GOAL, RULE],
  skipped: [],
  ...more,
})

/** A task stopped with one edit in the tree and one test failing. */
export const midway = (more = {}) =>
  report({
    facts: [GOAL, RULE, FAILING],
    changes: [change('src/total.ts')],
    commands: [run('npm test', 'failed', { failures: [FAILURE] })],
    ...more,
  })

export const noteOf = (task, options = {}) => buildNote(task, { language: 'en', now: NOW, ...options })
export const linesOf = (note, heading) => note.sections.find((section) => section.heading === heading).lines

/** Built here so that no file holds anything that a secret scanner would stop. */
export const fakeSecret = (prefix, length = 36) => prefix + 'a1B2c3D4e5F6g7H8'.repeat(8).slice(0, length)
