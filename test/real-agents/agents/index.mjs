// A driver knows how one agent is installed, set up and started, and what its tools are called. Where two
// drivers run versions of one agent, `agent` is Carryover's id for it. They share a command, so they are not neighbours.
import { claudeCode } from './claude-code.mjs'
import { cline } from './cline.mjs'
import { codex } from './codex.mjs'
import { copilotCli } from './copilot-cli.mjs'
import { dsh } from './dsh.mjs'
import { geminiCli } from './gemini-cli.mjs'
import { opencode } from './opencode.mjs'
import { opencode2 } from './opencode2.mjs'
import { pi } from './pi.mjs'
import { qwenCode } from './qwen-code.mjs'

export const DRIVERS = [claudeCode, codex, cline, geminiCli, opencode, dsh, opencode2, copilotCli, pi, qwenCode]

/** Each agent hands a task to the next, so that every one both gives and receives. */
export const giverTo = (driver) => DRIVERS.at(DRIVERS.indexOf(driver) - 1)
