// Past a limit, one record or one file is refused by name. Sparse files keep these cheap.
import { execFileSync } from 'node:child_process'
import { appendFileSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { LIMITS } from '../../src/main/log-io/limits'
import { readRowData } from '../../src/main/tasks/reading/head-and-tail'
import { analyseLog } from '../../src/main/tasks/reading/whole-log'
import { TaskList } from '../../src/main/tasks/task-list'
import { jsonLines, scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import { STORES, sampleOf } from '../support/stores'

const sampleNamed = (name) => sampleOf(STORES.find((store) => store.name === name))

test('a record over the limit is skipped by its type, and what follows it is read', async () => {
  const { file, log } = sampleNamed('Claude Code')
  appendFileSync(file, '{"type":"user","message":"')
  truncateSync(file, statSync(file).size + LIMITS.recordBytes)
  appendFileSync(file, `"}\n${jsonLines([claude.apiError('API Error: 500')])}`)
  const { identity, progress } = await analyseLog(log(), null, null)
  expect(identity.skipped).toMatchObject([{ reason: expect.stringMatching(/^user record over the limit of \d+ MiB$/) }])
  expect(progress.end.ending).toBe('error')
})

test('a log that is one endless line is refused', () => {
  const { file, log } = sampleNamed('Claude Code')
  writeFileSync(file, '{"type":"')
  truncateSync(file, LIMITS.recordBytes + 1)
  expect(readRowData(log()).problem).toMatchObject({ code: 'too-large', file })
})

test.each([
  [LIMITS.damagedLines, null],
  [LIMITS.damagedLines + 1, 'damaged'],
])('a log with %i lines of junk has the problem %s', (count, code) => {
  const { file, log } = sampleNamed('Claude Code')
  appendFileSync(file, '7\n'.repeat(count))
  expect(readRowData(log()).problem?.code ?? null).toBe(code)
})

describe.each(['Cline sessions', 'Gemini CLI, older JSON'])('%s', (name) => {
  test.each([
    ['too large', (file) => truncateSync(file, LIMITS.documentBytes + 1), /the file is over the limit of \d+ MiB/],
    ['nested too deep', (file) => writeFileSync(file, '['.repeat(1e6)), /it is nested deeper than 1000 levels/],
    [
      'too dense',
      (file) => writeFileSync(file, `[${'{},'.repeat(LIMITS.objects)}{}]`),
      /it is made of over \d+ objects/,
    ],
  ])('a document that is %s is refused', (_kind, spoil, cause) => {
    const { file, log } = sampleNamed(name)
    spoil(file)
    expect(readRowData(log()).problem).toEqual({ code: 'too-large', file, message: expect.stringMatching(cause) })
  })
})

test.for([
  ['a pipe', (file) => execFileSync('mkfifo', [file])],
  ['an endless device', (file) => symlinkSync('/dev/zero', file)],
  ['a link to itself', (file) => symlinkSync(file, file)],
])('%s in the place of any file holds up nothing', async ([, make], { skip }) => {
  skip(process.platform === 'win32', 'not run: Windows has no such files')
  const home = scratchFolder()
  const samples = STORES.map((store, index) => sampleOf(store, { home: join(home, String(index)) }))
  for (const { file, files, home: own } of samples) {
    for (const each of files()) {
      rmSync(each)
      make(each)
    }
    symlinkSync(dirname(file), join(dirname(file), '1'))
    claude.writeClaudeLog(own, '/work/other', [claude.prompt('Sound task.'), claude.reply('Done.')], 'sound')
    const taskList = new TaskList({ home: own, platform: process.platform, env: { CARRYOVER_HOME: scratchFolder() } })
    onTestFinished(() => taskList.close())
    await taskList.scan()
    expect(taskList.rows().map(({ id }) => id)).toEqual(['claude-code:sound'])
  }
})
