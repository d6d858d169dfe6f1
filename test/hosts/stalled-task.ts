import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { writeFiles } from '../support/files'
import { call, prompt, writeClaudeLog } from '../support/logs/claude-code'

/** Writes the log of a task that was killed `ago` milliseconds ago in the middle of a command. Returns its session's id. */
export function writeStalledTask(request, workspace, ago = 5000) {
  mkdirSync(workspace, { recursive: true })
  const { pid } = spawnSync('git', ['init', '--quiet', workspace])
  const sessionId = randomUUID()
  // A kill leaves the registration behind, with a pid that is gone.
  writeFiles(homedir(), { [`.claude/sessions/${pid}.json`]: JSON.stringify({ pid, sessionId, status: 'busy' }) })
  const steps = [prompt(request), call('t1', 'Bash', { command: 'npm test' })]
  const timestamp = new Date(Date.now() - ago).toISOString()
  const dated = steps.map((step) => ({ ...step, timestamp }))
  writeClaudeLog(homedir(), workspace, dated, sessionId)
  return sessionId
}
