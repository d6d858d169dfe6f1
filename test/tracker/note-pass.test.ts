import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SESSION_DECODER } from '../../src/main/agents/claude-code/decoder'
import { DECODER } from '../../src/main/agents/codex/decoder'
import { lineReader } from '../../src/main/agents/io/line-log'
import { filesOf, runsOf } from '../../src/main/analysis/work'
import { buildNote } from '../../src/main/handoff'
import { editNote, noteFor } from '../../src/main/tracker/notes'
import { analyseLog } from '../../src/main/tracker/reading/analysis'
import { notePass } from '../../src/main/tracker/reading/note-pass'
import { reportOf, studyTask, withoutGit } from '../../src/main/tracker/report'
import { Tracker } from '../../src/main/tracker/tracker'
import { inLog } from '../../src/main/workspace/change-times'
import { commandsOf } from '../../src/main/workspace/staleness'
import { carryover } from '../support/command'
import { scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import * as codex from '../support/logs/codex'
import { lossyCompaction, openTurn, RULE, scene, TASK_ID } from '../support/scene'

const SHOP = '/work/shop'
const LONG = 'const { "é": a } = b\\\n'.repeat(40)
const FAILED = '✖ rounds to cents (1.2ms)\n  TypeError: sum is not a number\nℹ fail 1'
const REFUSAL = `The user doesn't want to proceed with this tool use. the user said: Never read the vault. ${LONG}`

const contentFirst = (id, content, more = {}) =>
  claude.user([{ tool_use_id: id, type: 'tool_result', content, ...more }], { toolUseResult: { stdout: content } })
const limits = (used_percent) => ({ primary: { used_percent, resets_at: 1_800_000_000 } })

/** The same moves in each agent's records. */
const CLAUDE = {
  decoder: SESSION_DECODER,
  write: (home, steps) => claude.writeClaudeLog(home, SHOP, steps),
  ask: claude.prompt,
  say: (text) => claude.reply(text, 'tool_use'),
  finish: claude.reply,
  start: (id, command) => claude.call(id, 'Bash', { command }),
  run: (id, command, output, failed) => [CLAUDE.start(id, command), contentFirst(id, output, { is_error: failed })],
  edit: (id, path, isNew) => [
    claude.call(id, isNew ? 'Write' : 'Edit', { file_path: `${SHOP}/${path}`, new_string: id, content: id }),
    claude.result(id, 'Done.', { originalFile: LONG }),
  ],
  compact: (summary, id) => [
    claude.system('compact_boundary', {
      compactMetadata: id.endsWith('3') ? { preservedSegment: { tailUuid: 'u3' } } : {},
    }),
    claude.user(summary, { isCompactSummary: true }),
  ],
  peculiar: [
    (id) => [claude.call(id, 'Read', { file_path: 'a.js' }), contentFirst(id, LONG)],
    (id) => [claude.call(id, 'Read', { file_path: 'vault' }), contentFirst(id, REFUSAL, { is_error: true })],
    () => claude.attachment('hook_additional_context', { content: ['Never use floats for money.'] }),
  ],
}
const CODEX = {
  decoder: DECODER,
  write: (home, steps) => codex.writeRollout(home, codex.codexRecords([codex.meta(), ...steps], null)),
  ask: codex.ask,
  say: codex.reply,
  finish: codex.answer,
  start: (id, cmd) => codex.call(id, 'exec_command', { cmd }),
  run: (id, command, output, failed) => [
    CODEX.start(id, command),
    ...(id.length % 2 ? [codex.ran(id, command, Number(failed), output)] : []),
    codex.output(id, `Wall time: 1 seconds\nProcess exited with code ${Number(failed)}\nOutput:\n${output}`),
  ],
  edit: (id, path, isNew) => [
    codex.custom(id, 'apply_patch', `*** Begin Patch\n*** ${isNew ? 'Add' : 'Update'} File: ${path}\n@@\n+${id}\n`),
    codex.output(id, 'Success.'),
  ],
  compact: (message, id) => ({
    type: 'compacted',
    payload: { message, replacement_history: id.endsWith('3') ? undefined : [] },
  }),
  peculiar: [
    () => codex.event('token_count', { info: { last_token_usage: { input_tokens: 9 } }, rate_limits: limits(40) }),
    () => codex.event('token_count', { rate_limits: limits(100) }),
    () => codex.complete(),
  ],
}

const REQUESTS = ['Round the total. Never use floats for money.', 'Add a chart of the sales.', 'Go on', 'No, B']
const SUMMARIES = ['Work is under way.', 'Never use floats for money. Wrote new.js. Add a chart of the sales.']
const looks = (count) => (agent, id) =>
  Array.from({ length: count }, (_, n) => agent.run(`${id}-${n}`, `cat ${n}.js`, LONG, false)).flat()
const ask = (text) => (agent) => agent.ask(text)
const compact = (summary) => (agent, id) => agent.compact(summary, id)
const move = fc.oneof(
  fc.constantFrom(...REQUESTS).map(ask),
  fc.constantFrom(...SUMMARIES).map(compact),
  fc.constantFrom(...SUMMARIES).map(compact),
  fc.constantFrom(1, 9).map(looks),
  fc.constantFrom(
    (agent) => agent.say('The root cause is that the sum is a string.'),
    (agent) => agent.finish('Which one?\nA. Bars\nB. Lines'),
    (agent) => agent.finish('Done.'),
    (agent) => agent.finish('That is all.'),
  ),
  fc.constantFrom(
    (agent, id) => agent.run(id, 'npm test', `${LONG}${FAILED}`, true),
    (agent, id) => agent.run(id, 'npm test', 'ℹ fail 0', false),
    (agent, id) => agent.run(id, 'git stash', LONG, false),
    (agent, id) => agent.start(id, 'rg total'),
  ),
  fc.boolean().map((isNew) => (agent, id) => agent.edit(id, isNew ? 'new.js' : 'old.js', isNew)),
  fc.nat(2).map((which) => (agent, id) => agent.peculiar[which](id)),
)

/** Hands over a way to read the log as it is then, and to make a note of a reading. */
async function withLog(agent, moves, chunkBytes, use) {
  const home = scratchFolder()
  const steps = [ask(REQUESTS[0]), ...moves].flatMap((each, n) => each(agent, `c${n}`))
  const file = agent.write(home, steps)
  const tracker = new Tracker({ home, platform: process.platform, env: {} })
  await tracker.scan()
  const [{ id }] = tracker.rows()
  const log = { ...tracker.logsOf(id).main.log, ...lineReader(file, agent.decoder, { chunkBytes }) }
  const noteOf = async (analysis) => {
    const commands = commandsOf(analysis.work, filesOf(analysis.work).map(inLog))
    const report = reportOf(await studyTask(tracker, id, undefined, analysis), { ...withoutGit(null), commands })
    return { note: buildNote(report, { language: 'en', now: 0 }), facts: report.facts, progress: analysis.progress }
  }
  try {
    await use({ file, noteOf, read: (earlier, pass) => analyseLog(log, null, earlier, pass) })
  } finally {
    tracker.close()
  }
}

const AGENTS = [
  ['Claude Code', CLAUDE],
  ['Codex', CODEX],
]

test.each(AGENTS)(
  'skimming a %s log, at once or after an append, gives the note of a whole reading',
  async (_, agent) => {
    const moves = fc.array(move, { minLength: 8, maxLength: 30, size: 'max' })
    const property = fc.asyncProperty(
      moves,
      fc.constantFrom(300, 3000, 99_000),
      fc.nat(100),
      (moves, chunkBytes, share) =>
        withLog(agent, moves, chunkBytes, async ({ file, noteOf, read }) => {
          const expected = await noteOf(await read(null))
          expect(await noteOf(await read(null, notePass))).toEqual(expected)
          const bytes = readFileSync(file)
          const cut = Math.floor((bytes.length * share) / 100)
          writeFileSync(file, bytes.subarray(0, cut))
          const earlier = JSON.parse(JSON.stringify(await read(null, notePass)))
          appendFileSync(file, bytes.subarray(cut))
          expect(await noteOf(await read(earlier, notePass))).toEqual(expected)
        }),
    )
    await fc.assert(property, { numRuns: 60 })
  },
)

const [LOSSY, FAITHFUL] = SUMMARIES.map(compact)
const writeNew = (agent, id) => agent.edit(id, 'new.js', true)
const stash = (agent, id) => agent.run(id, 'git stash', '', false)
const editOld = (agent, id) => agent.edit(id, 'old.js', false)

test.each([
  ['a new file that only the first summary names', [writeNew, FAITHFUL, editOld, looks(1), compact('Edited old.js')]],
  [
    'a request taken up after its turn',
    [ask(REQUESTS[1]), LOSSY, looks(1), (agent) => agent.finish('Done.'), FAITHFUL, looks(1)],
  ],
])('the verdict on %s is not overruled', (_, moves) =>
  withLog(CLAUDE, moves, 99_000, async ({ noteOf, read }) => {
    const expected = await noteOf(await read(null))
    expect(expected.facts.some(({ kind, lost }) => lost && (kind === 'edit' || kind === 'instruction'))).toBe(true)
    expect(await noteOf(await read(null, notePass))).toEqual(expected)
  }),
)

const [, usedUp, unanswered] = CODEX.peculiar.map((make) => (_, id) => make(id))
test.each([
  ['the words with which a read was refused', CLAUDE, [(_, id) => CLAUDE.peculiar[1](id)], 'Never read the vault'],
  ['a limit that only the counts show', CODEX, [looks(1), usedUp, unanswered], 'usage limit'],
  ['a side effect behind many looks', CLAUDE, [stash, looks(20)], 'git stash'],
])('skimming does not miss %s', (_, agent, moves, words) =>
  withLog(agent, moves, 99_000, async ({ noteOf, read }) => {
    const skimmed = await noteOf(await read(null, notePass))
    expect(skimmed.note.markdown).toContain(words)
    expect(skimmed).toEqual(await noteOf(await read(null)))
  }),
)

test.each(AGENTS)('skimming a %s log judges one compaction of three, and keeps only the latest looks', (_, agent) =>
  withLog(agent, [LOSSY, looks(9), looks(11), FAITHFUL, looks(20), LOSSY], 999_000, async ({ read }) => {
    const [whole, skimmed] = [await read(null), await read(null, notePass)]
    expect([whole, skimmed].map(({ memory }) => memory.history.earlier.length)).toEqual([2, 0])
    expect([whole, skimmed].map(({ work }) => runsOf(work).length)).toEqual([40, 16])
  }),
)

function longTask() {
  const task = scene()
  const [request, ...rest] = openTurn(task.workspace)
  const bulk = looks(1)(CLAUDE, 'big').with(1, contentFirst('big-0', 'x'.repeat(17 * 1024 * 1024)))
  task.rewrite([request, ...bulk, ...lossyCompaction, ...lossyCompaction, ...rest])
  return task
}

test('the command skims a long log for its note, and reads it whole once more is asked', () => {
  const { home } = longTask()
  const note = () => carryover(home, ['handoff', TASK_ID]).stdout.replace(/Git was asked.*/, '')
  const lostCount = () => carryover(home, ['list', '--json']).json().tasks[0].lostCount
  const skimmed = note()
  expect(skimmed).toContain(RULE)
  expect(lostCount()).toBeNull()
  expect(carryover(home, ['show', TASK_ID, '--json']).json().compactions).toHaveLength(2)
  expect(lostCount()).toBeGreaterThan(0)
  expect(note()).toBe(skimmed)
})

test('an edited note of a long log is still checked against its history once the index is gone', async () => {
  const tracker = new Tracker(longTask().machine)
  await tracker.scan()
  await editNote(tracker, TASK_ID, { lineId: 'goal', original: 'a', text: 'b', pinned: false, dropped: false })
  tracker.library.keepOnly(() => false)
  const { note } = await noteFor(tracker, TASK_ID, { language: 'en', alone: true })
  tracker.close()
  expect(note.outdated).toBe(false)
})
