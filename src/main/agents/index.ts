import { ProblemError } from '../../shared/problem'
import type { Agent } from './agent'
import { claudeCode } from './claude-code'
import { cline } from './cline'
import { codex } from './codex'
import { copilotCli } from './copilot-cli'
import { cursor } from './cursor'
import { dsh } from './dsh'
import { geminiCli } from './gemini-cli'
import { kilo, opencode } from './opencode'
import { pi } from './pi'
import { qwenCode } from './qwen-code'
import { roo } from './roo'
import { withEarlyTasks } from './roo/kilo'

export const AGENTS: readonly Agent[] = [
  claudeCode,
  cline,
  codex,
  copilotCli,
  cursor,
  dsh,
  geminiCli,
  opencode,
  withEarlyTasks(kilo),
  pi,
  qwenCode,
  roo,
]

export function agentById(id: string): Agent {
  const agent = AGENTS.find((each) => each.id === id)
  if (agent) return agent
  const ids = AGENTS.map((each) => each.id).join(', ')
  throw new ProblemError('bad-request', null, `There is no agent "${id}". Choose from: ${ids}.`)
}
