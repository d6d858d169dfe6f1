import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { version } from '../../../../package.json'
import { SPEAKERS } from '../../../shared/archive'
import { errorCode, toProblem } from '../../../shared/problem'
import { LANGUAGES } from '../../../shared/settings'
import { GROUPS } from '../../../shared/task'
import { EXIT, warn } from './output'

const UNITS_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 }

function duration(value: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)\s*([mhdw])$/i.exec(value.trim()) ?? []
  const length = UNITS_MS[unit.toLowerCase()]
  if (!length) throw new InvalidArgumentError('Give a number and a unit, such as 90m, 12h, 7d or 2w.')
  return Number(amount) * length
}

const wholeNumber =
  (min: number, max: number) =>
  (value: string): number => {
    if (/^\d+$/.test(value.trim()) && Number(value) >= min && Number(value) <= max) return Number(value)
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`)
  }

const json = (): Option => new Option('--json', 'print one JSON value')
const reveal = (): Option => new Option('--reveal', 'print secrets as the log has them')
const language = (): Option => new Option('--lang <language>', 'write it in this language').choices(LANGUAGES)
const workspace = (): Option => new Option('--workspace <dir>', 'check against this folder, if the workspace has moved')
const TASK = 'an id, a unique start of an id or session id, the name of a session, or the path of a log'

// Each command's code loads only when it runs, which keeps a listing quick.
function addReadingCommands(program: Command): void {
  program
    .command('list')
    .description('list the tasks that stalled and need you')
    .option('--all', 'every task, of any age')
    .addOption(new Option('--group <group>', 'the tasks of this group instead').choices(GROUPS))
    .option('--agent <id>', "only this agent's tasks")
    .option('--project <dir>', 'only tasks in this folder, or in worktrees of this repository')
    .option('--since <age>', 'only tasks worked on within this time, such as 12h or 7d', duration)
    .addOption(json())
    .action(async (options) => (await import('./commands/list')).list(options))
  program
    .command('show')
    .description('show how a task ended, what it changed and what compaction lost')
    .argument('<task>', TASK)
    .addOption(reveal())
    .addOption(json())
    .action(async (task, options) => (await import('./commands/show')).show(task, options))
  program
    .command('explain')
    .description('say why a task has its status, or why it is not listed')
    .argument('<task>', TASK)
    .option('--events', 'also print every event read from the log')
    .addOption(reveal())
    .action(async (task, options) => (await import('./commands/explain')).explain(task, options))
  program
    .command('doctor')
    .description('show the folders searched, the versions seen, and the files skipped and why')
    .option('--report', 'print what a bug report needs, with none of your text or paths')
    .addOption(json())
    .action(async (options) => (await import('./commands/doctor')).doctor(options))
}

function addRecoveryCommands(program: Command): void {
  program
    .command('handoff')
    .description('write the note that lets any agent carry on, checked against git')
    .argument('<task>', TASK)
    .option('--out <file>', 'write it to a file')
    .option('--budget <chars>', 'its greatest length (default: 10000)', wholeNumber(1, 10_000_000))
    .option('--patch', "append the task's own uncommitted changes as a patch")
    .addOption(language())
    .addOption(workspace())
    .addOption(json())
    .action(async (task, options) => (await import('./commands/handoff')).handoff(task, options))
  program
    .command('resume')
    .description('resume tasks in their own agents, or hand them to new sessions')
    .argument('[task...]', TASK)
    .option('--all', 'the tasks that were cut off together, as by a reboot; shows them and asks')
    .option('--at-reset', 'wait until the usage limit resets; with --all, for every task that stands at a limit')
    .option('--in <agent>', 'start a new session of this agent with the note')
    .option('--print', 'only print the prompt')
    .option('--dry-run', 'say what would be run, and run nothing')
    .option('--yes', 'do not ask; for a task that you name, even if its agent may still have it open')
    .addOption(new Option('--same-session', 'resume it even if its next request must fail').conflicts('in'))
    .option('--workspace <dir>', 'go on in this folder, if the workspace has moved')
    .addOption(language())
    .addOption(json())
    .action(async (tasks, options) => (await import('./commands/resume')).resume(tasks, options))
  program
    .command('check')
    .description("check a note's claims against git and the log; exits 1 on a mismatch")
    .argument('[note]', 'a Markdown or text file, or - for standard input')
    .option('--task <task>', 'the task that it is about (default: the one it names, or the latest in this folder)')
    .option('--prompt', 'print the prompt that asks an agent to write such a note')
    .addOption(language())
    .addOption(workspace())
    .addOption(json())
    .action(async (note, options) => (await import('./commands/check')).check(note, options))
  program
    .command('dismiss')
    .description('hide tasks until their next interruption')
    .argument('[task...]', TASK)
    .option('--older-than <age>', 'every task that needs you and has been idle for longer, such as 3d', duration)
    .option('--undo', 'show them again')
    .option('--dry-run', 'only say which')
    .addOption(json())
    .action(async (tasks, options) => (await import('./commands/dismiss')).dismiss(tasks, options))
}

function addArchiveCommands(program: Command, argv: string[]): void {
  program
    .command('search')
    .description('find the tasks in which something was said, run or edited')
    .argument('<words...>', 'words, a path, an error, or \'"a phrase"\'; put -- before words that look like options')
    .option('--agent <id>', "only this agent's tasks")
    .option('--project <dir>', 'only tasks in this folder')
    .option('--since <age>', 'only tasks worked on within this time, such as 12h or 7d', duration)
    .addOption(new Option('--speaker <who>', 'only what this one said').choices(SPEAKERS))
    .option('--limit <count>', 'the most tasks to show (default: 20)', wholeNumber(1, 100_000))
    .addOption(json())
    // What starts with a dash is text too, unless it looks like a mistyped option.
    .allowUnknownOption()
    .action(async (words: string[], options) => {
      const unknown = !argv.includes('--') && words.find((word) => /^--[\w-]+(?:=\S*)?$/.test(word))
      if (unknown) program.error(`error: unknown option '${unknown}'. To search for it, put -- before it.`)
      await (await import('./commands/search')).search(
        words.filter((word) => word !== '--'),
        options,
      )
    })
  program
    .command('forget')
    .description("remove all that Carryover holds of tasks, for good; the agents' logs stay")
    .argument('[task...]', TASK)
    .option('--project <dir>', 'every task in this folder, and archive none of its later ones')
    .addOption(new Option('--undo', 'read the task again, if its log is still there').conflicts('project'))
    .option('--yes', 'do not ask')
    .addOption(json())
    .action(async (tasks, options) => (await import('./commands/forget')).forget(tasks, options))
  program
    .command('archive')
    .description('bring the archive of conversations up to date, and show or change its settings')
    .option('--on', 'switch it on (the default)')
    .addOption(new Option('--off', 'add nothing more to it').conflicts('on'))
    .option('--days <count|all>', 'remove tasks that have been idle for longer', (value) =>
      value === 'all' ? value : wholeNumber(1, 100_000)(value),
    )
    .option('--exclude <dir>', 'leave out this project, and remove what it holds of it')
    .option('--include <dir>', 'no longer leave it out')
    .addOption(json())
    .action(async (options) => (await import('./commands/archive')).archive(options))
}

function addLinkCommands(program: Command): void {
  for (const [name, description] of [
    ['link', 'say that a later task carried an earlier one on, so that they are one piece of work'],
    ['unlink', 'say that it did not'],
  ] as const) {
    program
      .command(name)
      .description(description)
      .argument('<earlier>', TASK)
      .argument(
        name === 'link' ? '<later>' : '[later]',
        name === 'link' ? TASK : 'default: the one that it is linked to',
      )
      .addOption(json())
      .action(async (earlier, later, options) =>
        (await import('./commands/link')).link(earlier, later, name === 'link', options),
      )
  }
}

function addHostCommands(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the app (the default)')
    .option('--demo', 'with sample tasks')
    .allowExcessArguments()
    .action(async (options, { args: [word] }: Command) => {
      if (word) program.error(`error: unknown command '${word}'`)
      await (await import('../open-app')).openApp(options)
    })
  program
    .command('serve')
    .description('offer the app to a browser on this machine')
    .option('--port <number>', 'default: a free one', wholeNumber(0, 65_535))
    .option('--demo', 'with sample tasks')
    .action(async (options) => (await import('./commands/serve')).serve(options))
  program
    .command('mcp')
    .description(
      'offer stalled tasks, notes, lost facts and search to an agent, as an MCP server on standard input and output',
    )
    .action(async () => (await import('../mcp')).serveMcp())
  program
    .command('hooks')
    .description('have an agent be told what its compactions lose; shows the change first')
    .addArgument(new Argument('<action>').choices(['install', 'uninstall', 'status']))
    .argument('[agent]', "the agent's id")
    .option('--dry-run', 'only show the change')
    .option('--yes', 'do not ask')
    .addOption(json())
    .action(async (action, agent, options) => (await import('./commands/hooks')).hooks(action, agent, options))
  program
    .command('hook')
    .description("what an installed hook runs: reads the agent's hook JSON on standard input")
    .argument('<agent>', "the agent's id")
    .action(async (agent) => (await import('../hook')).runHook(agent))
}

export async function runProgram(argv: string[]): Promise<void> {
  // The reader of a pipe, such as `head`, may leave early.
  process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : EXIT.wrongCall))
  const program = new Command('carryover')
    .description('Finds the tasks that your coding agents left unfinished, and hands them off checked against git.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Run "carryover --help" for the commands and their options.')
  addReadingCommands(program)
  addRecoveryCommands(program)
  addArchiveCommands(program, argv)
  addLinkCommands(program)
  addHostCommands(program)
  try {
    await program.parseAsync(argv)
  } catch (error) {
    if (!(error instanceof CommanderError)) warn(toProblem(error).message)
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.wrongCall
  }
}
