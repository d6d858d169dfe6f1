// Sets V8 up for a process that ends before thorough compiling pays for itself.
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { setFlagsFromString } from 'node:v8'
import { loadBytecodeIn } from './bytecode'

/**
 * Flags change between versions, so only those of Node that were measured get any. Not every flag may be set this late:
 * `--no-regexp-tier-up` crashes on patterns that are already compiled, where a count of ticks applies to new ones alone.
 */
const FLAGS_BY_VERSION: Record<number, { atOnce: string; onceWarm?: string }> = {
  20: {
    atOnce:
      '--no-turbo-inlining --no-turbo-inline-array-builtins --semi-space-growth-factor=16 --regexp-tier-up-ticks=0 --no-allocation-site-pretenuring',
    onceWarm: '--interrupt-budget=3000000',
  },
  24: { atOnce: '--no-turbofan --no-maglev-inlining' },
}
const FLAGS = FLAGS_BY_VERSION[Number.parseInt(process.versions.node, 10)]
/** What runs at every record is optimised by then. For the rest it pays only on a far longer log. */
const WARM_UP_MS = 800
/** Node's own bytecode holds only under the default flags, so what every command needs is loaded first. */
const BUILT_INS = ['child_process', 'os', 'timers/promises', 'zlib']

/** The build sets them too, since bytecode holds only under the flags with which it was made. */
export function setShortRunFlags(): void {
  if (FLAGS) setFlagsFromString(FLAGS.atOnce)
}

/** By CPU time, since a busy machine gets little done by the clock. A process that mostly waits is left in peace. */
function setOnceWarm(flags: string, checksLeft = 20): void {
  const left = WARM_UP_MS - process.cpuUsage().user / 1000
  if (left < WARM_UP_MS / 10) setFlagsFromString(flags)
  else if (checksLeft > 0) setTimeout(setOnceWarm, left, flags, checksLeft - 1).unref()
}

export function beginShortRun(): void {
  for (const name of BUILT_INS) process.getBuiltinModule(name)
  setShortRunFlags()
  loadBytecodeIn(dirname(fileURLToPath(import.meta.url)))
  if (FLAGS?.onceWarm) setOnceWarm(FLAGS.onceWarm)
}
