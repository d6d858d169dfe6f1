// Runs inside an agent's loop: it loads the readers only when it must, and whatever goes wrong it says nothing.
import { text as readText } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { HOOKS } from '../../agents/hooks'
import { findNewCompaction } from '../../hooks/new-compaction'
import { readProgress, saveProgress, statePathOf } from '../../hooks/session-state'
import { isObject } from '../../log-io/decoder'
import { dataFolder, thisMachine } from '../../system/machine'

const DEADLINE_MS = 5000
/** A log that is half written may be whole at the next step. One that stays unreadable must not slow every step. */
const MOST_TRIES = 3
/** How long a compaction that has been announced may take to reach the disk. */
const WRITE_WAITS_MS = [20, 50, 100, 200]

async function answer(agent: string): Promise<string> {
  const machine = thisMachine()
  const support = HOOKS.find((each) => each.agent === agent)
  const input: unknown = JSON.parse((await readText(process.stdin)).trim())
  const call = support && isObject(input) && support.read(input, machine)
  if (!call) return ''
  const statePath = statePathOf(dataFolder(machine), agent, call.sessionId ?? call.file)
  const progress = readProgress(statePath)
  let sign = findNewCompaction(support, call.file, progress.mark)
  for (const wait of call.occasion === 'compacted' ? WRITE_WAITS_MS : []) {
    if (sign.found) break
    await sleep(wait)
    sign = findNewCompaction(support, call.file, progress.mark)
  }
  const dealtWith = { mark: sign.mark, tries: 0 }
  if (progress.tries >= MOST_TRIES || (!sign.found && call.occasion !== 'resumed')) {
    saveProgress(statePath, dealtWith)
    return ''
  }
  // Counted first, since a try that runs out of time never gets to say so.
  saveProgress(statePath, { ...progress, tries: progress.tries + 1 })
  const { handBack } = await import('./hand-back')
  const text = await handBack(support, call, statePath)
  if (text !== null) saveProgress(statePath, dealtWith)
  return text ? support.answer(call, text) : ''
}

export async function runHook(agent: string): Promise<void> {
  const leave = (): never => process.exit(0)
  process.on('uncaughtException', leave)
  setTimeout(leave, DEADLINE_MS).unref()
  const output = await answer(agent).catch(() => '')
  if (output) process.stdout.write(output)
}
