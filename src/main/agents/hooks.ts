import { claudeCodeHooks } from './claude-code/hooks'
import { clineHooks } from './cline/hooks'
import { codexHooks } from './codex/hooks'
import { copilotCliHooks } from './copilot-cli/hooks'
import { geminiCliHooks } from './gemini-cli/hooks'
import type { HookSupport } from './hook-support'
import { opencodeHooks } from './opencode/hooks'
import { piHooks } from './pi/hooks'
import { qwenCodeHooks } from './qwen-code/hooks'

export const HOOKS: readonly HookSupport[] = [
  claudeCodeHooks,
  codexHooks,
  clineHooks,
  geminiCliHooks,
  opencodeHooks,
  copilotCliHooks,
  piHooks,
  qwenCodeHooks,
]
