import { join, resolve } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, onTestFinished, test } from 'vitest'
import { COMMAND, envOf } from '../support/command'
import * as claude from '../support/logs/claude-code'
import { FAILING_TEST, lossyCompaction, openTurn, RULE, scene } from '../support/scene'

async function connect(task, options = {}) {
  const client = new Client({ name: 'test', version: '1' }, options)
  const server = {
    command: process.execPath,
    args: [COMMAND, 'mcp'],
    env: envOf(task.home),
    cwd: join(task.workspace, 'src'),
  }
  await client.connect(new StdioClientTransport(server))
  onTestFinished(() => client.close())
  const call = async (name, input = {}) => (await client.callTool({ name, arguments: input })).content[0].text
  return { client, call }
}

test('an agent started anywhere in a project can list its stalled tasks and pick one up', async () => {
  const task = scene()
  task.rewrite([...openTurn(task.workspace), ...lossyCompaction])
  scene({ home: task.home, workspace: '/work/other', sessionId: '0be0be00-0000-4000-8000-000000000002' })
  const { client, call } = await connect(task)

  const { tools } = await client.listTools()
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
    ['list_stalled_tasks', 'get_note', 'get_lost_facts', 'check_note', 'search_tasks', 'read_conversation'].map(
      (name) => [name, true],
    ),
  )
  expect(JSON.parse(await call('list_stalled_tasks')).tasks).toMatchObject([{ id: task.id, status: 'interrupted' }])
  expect(JSON.parse(await call('list_stalled_tasks', { project: '/work/other' }))).toMatchObject({
    project: resolve('/work/other'),
    tasks: [{ workspace: '/work/other' }],
  })
  expect(await call('get_note')).toContain(FAILING_TEST)
  expect(await call('get_lost_facts', { task: task.id })).toContain(RULE)
  const { mismatches } = JSON.parse(await call('check_note', { note: 'I changed src/price.js. All tests pass.' }))
  expect(mismatches.map(({ type }) => type)).toEqual(expect.arrayContaining(['unproven-pass', 'rule-left-out']))
  expect(await client.callTool({ name: 'get_note', arguments: { task: 'nope' } })).toMatchObject({ isError: true })
})

test('a client that speaks only the 2026-07-28 revision is served too', async () => {
  const { call } = await connect(scene(), { versionNegotiation: { mode: { pin: '2026-07-28' } } })
  expect(await call('get_note')).toContain(FAILING_TEST)
})

test('no tool gives a secret away', async () => {
  const secret = `ghp_${'a1B2'.repeat(9)}`
  const task = scene({
    steps: [claude.prompt(`Never commit ${secret} anywhere. Tidy the prices.`), ...lossyCompaction],
  })
  const { client, call } = await connect(task)
  const inputs = { check_note: { note: 'I tidied the prices.' }, search_tasks: { query: 'anywhere' } }
  for (const { name: tool } of (await client.listTools()).tools) {
    const answer = await call(tool, inputs[tool])
    expect(answer, tool).toContain('Never commit')
    expect(answer, tool).not.toContain(secret.slice(4, 20))
  }
})

test('search and reading keep to the project unless asked', async () => {
  const task = scene()
  const steps = [claude.prompt('Rename the blog'), claude.reply('It is renamed.')]
  const other = scene({
    home: task.home,
    workspace: '/work/other',
    sessionId: '0be0be00-0000-4000-8000-000000000002',
    steps,
  })
  const { call } = await connect(task)
  const hits = async (more) => JSON.parse(await call('search_tasks', { query: 'rename', ...more })).hits
  expect(await hits()).toMatchObject([{ taskId: task.id, message: 1, snippet: expect.stringContaining(RULE) }])
  expect(await hits({ all_projects: true })).toHaveLength(2)
  expect(await hits({ project: '/work/other' })).toMatchObject([{ taskId: other.id }])
  expect(await call('read_conversation', { task: other.id })).toMatch(/another project/)
  expect(await call('read_conversation', { task: other.id, all_projects: true })).toContain('It is renamed.')
})

test('a conversation is read whole a page at a time, from before a compaction too', async () => {
  const texts = ['Start', '😀 long '.repeat(6000).trim(), ...Array.from({ length: 150 }, (_, n) => `Reply ${n}`)]
  const steps = [claude.prompt(texts[0]), ...texts.slice(1).map((text) => claude.reply(text)), ...lossyCompaction]
  const { call } = await connect(scene({ steps }))
  const read = []
  for (let next = {}; next; ) {
    const page = await call('read_conversation', next)
    expect(page.length).toBeLessThan(20_000)
    for (const { message, text } of JSON.parse(page).messages) read[message - 1] = (read[message - 1] ?? '') + text
    next = JSON.parse(page).next
  }
  expect(read).toEqual(texts)
  expect(JSON.parse(await call('read_conversation', { find: 'reply 149', count: 1 })).found).toEqual([152])
})
