// Tells our hook from everybody else's. A command is ours only if all that it does is start Carryover's hook.
import { existsSync, readFileSync } from 'node:fs'
import { join, win32 } from 'node:path'
import type { HookSupport } from '../agents/hook-support'
import { findProgram } from '../launch'
import type { Machine } from '../system/machine'
import { chosenDataFolder, shellOf } from './command'

interface Call {
  program: string
  script: string | null
  dataFolder: string | null
}

/** A word with no operator or substitution in it. */
const WORD = /(?:'[^']*'|"[^"`]*"|\\'|[^\s'"`\\;&|<>()])+/.source
const CALL = `(?:& |CARRYOVER_HOME=(${WORD}) )?(${WORD})(?: (${WORD}))? hook ([\\w-]+)(?: 2>/dev/null)?(?: \\|\\| |$)`

const unquote = (word: string): string =>
  word.replace(/'((?:[^']|'')*)'|"([^"]*)"|\\(')/g, (_, single, double, mark) =>
    single === undefined ? (double ?? mark) : single.replace(/(['\u2018-\u201b])\1/g, '$1'),
  )

const isNamed = (path: string, name: string): boolean => win32.parse(path).name.toLowerCase() === name

function packageName(script: string): unknown {
  try {
    return JSON.parse(readFileSync(join(script, '../../../package.json'), 'utf8')).name
  } catch {
    return null
  }
}

/** A script that is gone cannot say whose it was, so it counts only in a command that has the very form we write. */
function startsCarryover({ program, script }: Call, hasOurForm: boolean): boolean {
  if (script === null) return isNamed(program, 'carryover')
  if (!/^node/i.test(win32.basename(program)) || !/[\\/]out[\\/]main[\\/]cli\.js$/.test(script)) return false
  return existsSync(script) ? packageName(script) === 'carryover' : hasOurForm
}

/** Its alternatives in order. None unless the whole command is ours. */
function callsOf(command: string, agent: string): Call[] {
  const text = command.trim()
  const matches = [...text.matchAll(new RegExp(CALL, 'gy'))]
  const rest = text.slice(matches.reduce((length, [whole]) => length + whole.length, 0))
  if ((rest !== '' && rest !== 'true') || text.includes('$(') || matches.some((match) => match[4] !== agent)) return []
  const calls = matches.map(([, data, program = '', script]) => ({
    program: unquote(program),
    script: script ? unquote(script) : null,
    dataFolder: data ? unquote(data) : null,
  }))
  const hasOurEnds = text.endsWith(' 2>/dev/null || true') || /^("|& ')([a-z]:|\/)\//i.test(text)
  const hasOurForm = hasOurEnds && win32.isAbsolute(calls[0]?.program ?? '')
  return calls.every((call) => startsCarryover(call, hasOurForm)) ? calls : []
}

export const isOurCommand = (command: string, agent: string): boolean => callsOf(command, agent).length > 0

/** Whether a command of ours would run, whichever Node and whichever copy of Carryover wrote it. */
export function commandWorks(command: string, support: HookSupport, machine: Machine): boolean {
  const isPowerShell = shellOf(support, machine) === 'powershell'
  if (isPowerShell ? /^['"]/.test(command) : command.startsWith('&')) return false
  return callsOf(command, support.agent).some(
    ({ program, script, dataFolder }) =>
      findProgram(program, machine) !== null &&
      (script === null || existsSync(script)) &&
      dataFolder === chosenDataFolder(machine),
  )
}
