import { join, resolve } from 'node:path'
import { additionalContext } from '../common/hook-protocol'
import type { HookSupport } from '../hook-support'
import { ACKNOWLEDGEMENT } from './words'

/** `PreCompress` comes before there is a summary, and what it prints does not reach the model. */
const EVENTS = ['BeforeAgent', 'AfterTool']

export const geminiCliHooks: HookSupport = {
  agent: 'gemini-cli',
  read({ transcript_path: file, hook_event_name: event }) {
    if (typeof file !== 'string' || typeof event !== 'string' || !EVENTS.includes(event)) return null
    return { file, event, occasion: 'step' }
  },
  answer: additionalContext,
  sign: { marker: ACKNOWLEDGEMENT },
  config: ({ home, env }) => ({
    type: 'json',
    file: join(resolve(env.GEMINI_CLI_HOME || home), '.gemini', 'settings.json'),
    events: EVENTS.map((name) => ({ name })),
    timeoutInMs: true,
  }),
  needsTrust: false,
}
