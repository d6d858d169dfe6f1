// What a command line asks of git, and of the tools of GitHub and GitLab.
import { argumentsOf, gitCall } from './arguments'
import { type Command, pathOf, readLine, textsOf } from './line'

export interface GitCall {
  /** Such as `git commit` or `gh pr`. */
  name: string
  args: string[]
  /** The line's success implies this command's. */
  decides: boolean
  /** What `-m`, a here-document or `$(cat <<END …)` gives it as a message. */
  message: string
}

const hereDocument = ({ redirections }: Command): string | undefined =>
  redirections.find(({ operator }) => operator.startsWith('<<'))?.target.text

function messageOf(command: Command, args: string[]): string {
  const flag = args.findIndex((arg) => /^(?:-[a-z]*m|--message)$/.test(arg))
  if (flag < 0) return hereDocument(command) ?? ''
  const message = args[flag + 1] ?? ''
  return (message.startsWith('$(') && readLine(message).commands.map(hereDocument).find(Boolean)) || message
}

export function gitCalls(line: string): GitCall[] {
  const commands = readLine(line).commands.filter(({ isSubstituted }) => !isSubstituted)
  return commands.flatMap((command, at) => {
    const { program, words, isConditional } = command
    const git = gitCall(command)
    if (!git && program !== 'gh' && program !== 'glab') return []
    const [verb, ...args] = git ? [git.verb, ...textsOf(git.rest)] : textsOf(words.slice(1))
    const isChained = commands.slice(at, -1).every(({ next }) => next === '&&') && commands.at(-1)?.next !== '&'
    return [
      { name: `${program} ${verb}`, args, decides: isChained && !isConditional, message: messageOf(command, args) },
    ]
  })
}

/** The worktrees that a line adds, with paths from where it started. */
export function worktreesOf(line: string): string[] {
  return (line.includes('worktree add') ? readLine(line).commands : []).flatMap((command) => {
    const git = gitCall(command)
    const [action, folder] = git?.verb === 'worktree' ? argumentsOf(git.rest, /^(?:-q?[bB]|--reason)$/).operands : []
    return (git && folder && action?.text === 'add' && pathOf(git.folder, folder)) || []
  })
}

/** Whether a line commits, pushes or opens a pull request. */
export const deliversWork = (line: string): boolean =>
  /commit|push|create/.test(line) &&
  gitCalls(line).some(({ name, args }) =>
    /^git (?:commit|push)$|^(?:gh pr|glab mr) create$/.test(name.startsWith('git') ? name : `${name} ${args[0]}`),
  )
