import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { createDemoHome } from '../../src/main/demo'
import { carryover } from '../agents/cline/read'
import { scratchFolder, writeFiles } from '../support/files'

const listed = (home) =>
  Object.fromEntries(
    carryover(home, 'list', '--all')
      .tasks.toReversed()
      .map((task) => [basename(task.workspace), task]),
  )

afterEach(() => vi.unstubAllEnvs())

describe.each([
  ['en', 'webhook payload'],
  ['zh', '不要改动 webhook'],
])('the sample tasks in %s', (language, lostRule) => {
  let demo: Awaited<ReturnType<typeof createDemoHome>>
  let tasks = {}
  const show = (project) => carryover(demo.home, 'show', tasks[project].id)
  beforeAll(async () => {
    demo = await createDemoHome(language)
    tasks = listed(demo.home)
  })
  afterAll(() => demo.remove())

  test.each([
    ['checkout-api', 'interrupted', 'stalled', ['present']],
    ['linkd', 'waiting', 'stalled', ['present', 'present']],
    ['rota', 'rate-limited', 'stalled', ['present', 'present']],
    ['tailgrep', 'error', 'stalled', ['missing', 'missing']],
    ['storefront', 'completed', 'stalled', ['present']],
    ['ledger', 'completed', 'your-turn', ['present', 'present']],
    ['newsletter', 'completed', 'done', ['committed']],
    ['invoices', 'completed', 'done', ['committed']],
  ])('%s is %s', (project, status, group, verdicts) => {
    const task = show(project)
    expect(task).toMatchObject({ status, group, skipped: [] })
    expect(task.changes.map(({ verdict }) => verdict)).toEqual(verdicts)
  })

  test('the compaction lost a rule and the failing test, and files were read again', () => {
    const { compactions, context, inFlight } = show('checkout-api')
    const lost = compactions[0].lost.map(({ text }) => text).join('\n')
    expect(lost).toContain(lostRule)
    expect(lost).toContain('three equal lines add up')
    expect(compactions[0].reread).toEqual(['src/money.ts', 'src/webhooks.ts'])
    expect(inFlight).toMatchObject([{ text: 'npm test' }])
    const first = context.findIndex(({ compaction }) => compaction === 0)
    expect(context[first].tokens).toBeLessThan(context[first - 1].tokens / 2)
  })

  test('one piece of work spans two agents, and ends on a question', () => {
    expect(tasks.ledger.earlierSessions).toMatchObject([
      { agent: 'cline', status: 'interrupted', link: { by: 'files' } },
    ])
    expect(tasks.ledger.question).toMatch(/^(Should voided|作废的).*[?？]$/)
  })

  test('the limit resets in about an hour', () => {
    const minutes = (Date.parse(tasks.rota.resetsAt) - Date.now()) / 60_000
    expect(minutes).toBeGreaterThan(50)
    expect(minutes).toBeLessThan(80)
  })
})

test('without git there are logs but no repositories', async () => {
  vi.stubEnv('PATH', scratchFolder())
  const { home, remove } = await createDemoHome('en')
  expect(Object.keys(listed(home))).toHaveLength(8)
  expect(existsSync(join(home, 'projects/rota/.git'))).toBe(false)
  await remove()
  expect(existsSync(home)).toBe(false)
})

test("the user's git configuration and variables play no part", async () => {
  writeFiles(homedir(), { '.gitconfig': '[commit]\ngpgsign = true\n[gpg]\nprogram = no-such-program\n' })
  const elsewhere = join(scratchFolder(), 'repository')
  vi.stubEnv('GIT_DIR', elsewhere)
  const { home, remove } = await createDemoHome('en')
  expect([existsSync(join(home, 'projects/rota/.git')), existsSync(elsewhere)]).toEqual([true, false])
  await remove()
})
