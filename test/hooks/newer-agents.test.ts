import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { carryover } from '../support/command'
import { scratchFolder } from '../support/files'
import * as copilot from '../support/logs/copilot-cli'
import * as pi from '../support/logs/pi'
import * as qwen from '../support/logs/qwen-code'
import { RULE } from '../support/scene'

const REQUEST = `Tidy the prices. ${RULE}`
const hook = (home, agent, input) => carryover(home, ['hook', agent], { input: JSON.stringify(input) }).stdout
const show = (home, file) => carryover(home, ['show', file, '--json']).json()
const stateOfRule = ({ compactions }) => compactions[0].lost.find(({ text }) => text === RULE).state

test('tells Qwen Code once, and finds that again behind the result to which it was added', () => {
  const home = scratchFolder()
  const summary = { info: {}, compressedHistory: [{ parts: [{ text: 'Under way.' }] }] }
  const lines = [qwen.prompt(REQUEST), qwen.shell('a', 'ls', 'src'), qwen.system('chat_compression', summary)]
  const file = qwen.writeRecords(home, qwen.qwenRecords(lines))
  const input = { hook_event_name: 'PostToolUseFailure', transcript_path: file }
  const told = JSON.parse(hook(home, 'qwen-code', input)).hookSpecificOutput.additionalContext
  expect([told, hook(home, 'qwen-code', input)]).toEqual([expect.stringContaining(RULE), ''])

  const output = `${qwen.printed('make', 'no', 2)}\n\n${told.replaceAll('<', '&lt;').replaceAll('>', '&gt;')}`
  const made = qwen.call('b', 'run_shell_command', { command: 'make' }, output, { status: 'error' })
  qwen.writeRecords(home, qwen.qwenRecords([lines, made]))
  const task = show(home, file)
  expect([stateOfRule(task), task.commands[1].outcome]).toEqual(['restored', 'failed'])
})

describe.skipIf(process.platform === 'win32')("pi's extension", () => {
  test.each([
    ['steers a turn that goes on', pi.call('a', 'bash', { command: 'ls' }, 'src'), {}],
    ['starts no request after the last reply', [pi.reply('Done')], { triggerTurn: false }],
  ])('%s', async (_rule, steps, options) => {
    const home = scratchFolder()
    const entries = [pi.prompt(REQUEST), ...steps, { type: 'compaction', summary: 'Under way.' }]
    const file = pi.writeRecords(home, pi.piRecords(entries))
    carryover(home, ['hooks', 'install', 'pi', '--yes'])
    copyFileSync(join(home, '.pi/agent/extensions/carryover.js'), join(home, 'extension.mjs'))
    vi.stubEnv('HOME', home)
    onTestFinished(() => void vi.unstubAllEnvs())
    const [on, sendMessage] = [vi.fn(), vi.fn()]
    const extension = await import(/* @vite-ignore */ pathToFileURL(join(home, 'extension.mjs')).href)
    extension.default({ on, sendMessage })
    const sessionManager = { getSessionFile: () => file, getBranch: () => entries }
    for (let times = 0; times < 2; times++) await on.mock.lastCall[1]({}, { sessionManager })
    expect(sendMessage.mock.calls).toEqual([
      [expect.objectContaining({ content: expect.stringContaining(RULE) }), options],
    ])

    pi.writeRecords(home, pi.piRecords([entries, { type: 'custom_message', ...sendMessage.mock.lastCall[0] }]))
    expect(stateOfRule(show(home, file))).toBe('restored')
  })
})

test('tells Copilot CLI once, finding its log by the session, and by no path', () => {
  const home = scratchFolder()
  const compacted = copilot.event('session.compaction_complete', { success: true, summaryContent: 'Under way.' })
  copilot.writeLog(home, [
    copilot.prompt(REQUEST),
    copilot.call('a', 'bash', { command: 'npm test' }),
    copilot.exited('a', 'not ok 1 - keeps the pump dry', 1),
    compacted,
  ])
  const ask = (session_id) => hook(home, 'copilot-cli', { hook_event_name: 'PostToolUse', session_id })
  expect(ask(`../session-state/${copilot.SESSION_ID}`)).toBe('')
  expect(JSON.parse(ask(copilot.SESSION_ID)).additionalContext).toContain('keeps the pump dry')
  expect(ask(copilot.SESSION_ID)).toBe('')
})
