import { ProblemError } from '../../../../shared/problem'
import { agentsWithHooks, applyHooks, hookState, hookWarnings, previewHooks } from '../../../hooks/install'
import { thisMachine } from '../../../system/machine'
import { confirm } from '../confirm'
import { inline, paint, table } from '../layout'
import { harmless, print, printJson, warn } from '../output'

interface Options {
  yes?: boolean
  dryRun?: boolean
  json?: boolean
}

const TRUST = 'The agent runs it only once you have trusted it: start the agent, and accept the hook when asked.'

const paintLine = (line: string): string =>
  line.startsWith('+') ? paint.green(line) : line.startsWith('-') ? paint.red(line) : line

function status(agents: string[], { json }: Options): void {
  const machine = thisMachine()
  const hooks = agents.map((agent) => ({
    agent,
    state: hookState(agent, machine),
    file: previewHooks(agent, false, machine).file,
  }))
  for (const agent of agents) hookWarnings(agent, machine).forEach(warn)
  if (json) printJson({ hooks })
  else
    print(
      ...table(
        hooks.map(({ agent, state, file }) => [agent, state.replace('-', ' '), file]),
        2,
      ),
    )
}

export async function hooks(action: string, agent: string | undefined, options: Options): Promise<void> {
  const machine = thisMachine()
  if (action === 'status') return status(agent ? [agent] : agentsWithHooks(machine), options)
  if (!agent) throw new ProblemError('bad-request', null, `Name the agent: ${agentsWithHooks(machine).join(', ')}.`)
  const install = action === 'install'
  const change = previewHooks(agent, install, machine)
  if (change.diff && !options.json) print(...harmless(change.diff).split('\n').map(paintLine))
  const mustAsk = process.stdin.isTTY && !options.yes
  const applied = change.diff !== '' && !options.dryRun && (!mustAsk || (await confirm('Make this change?')))
  if (applied) applyHooks(agent, install, machine)
  hookWarnings(agent, machine).forEach(warn)
  if (options.json) printJson({ ...change, applied })
  else if (applied)
    print(
      `${install ? 'Installed in' : 'Removed from'} ${inline(change.file)}. ${change.needsTrust ? TRUST : ''}`.trim(),
    )
  else print(change.diff ? 'Nothing was changed.' : `The hook is ${install ? 'already' : 'not'} installed.`)
}
