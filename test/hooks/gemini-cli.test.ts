import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { carryover } from '../support/command'
import { scratchFolder } from '../support/files'
import { call, compaction, prompt, reply, SESSION_ID, writeLog } from '../support/logs/gemini-cli'
import { RULE } from '../support/scene'

test('tells Gemini CLI once, and what it then adds to a result is no part of that result', () => {
  const home = scratchFolder()
  const lines = [prompt(`Tidy the prices. ${RULE}`), reply('Looking'), compaction('Under way.'), prompt('Go on')]
  const input = JSON.stringify({ hook_event_name: 'AfterTool', transcript_path: writeLog(home, lines) })
  const hook = () => carryover(home, ['hook', 'gemini-cli'], { input }).stdout
  const told = JSON.parse(hook()).hookSpecificOutput.additionalContext
  expect([told, hook()]).toEqual([expect.stringContaining(RULE), ''])

  const added = `\n\n<hook_context>${told.replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</hook_context>`
  writeLog(home, [...lines, call('c', 'run_shell_command', { command: 'make' }, `Output: no\nExit Code: 2${added}`)])
  const { compactions, commands } = carryover(home, ['show', SESSION_ID, '--json']).json()
  expect([compactions[0].lost.find(({ text }) => text === RULE).state, commands[0].outcome]).toEqual([
    'restored',
    'failed',
  ])
})

test("Gemini CLI's timeout is written in milliseconds", () => {
  const home = scratchFolder()
  carryover(home, ['hooks', 'install', 'gemini-cli', '--yes'])
  const { hooks } = JSON.parse(readFileSync(join(home, '.gemini', 'settings.json'), 'utf8'))
  expect(hooks.AfterTool).toMatchObject([{ hooks: [{ timeout: 10_000 }] }])
})
