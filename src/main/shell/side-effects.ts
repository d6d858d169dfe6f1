// Commands that leave something switched off or put aside, which no diff shows.
import { gitCall } from './arguments'
import { type Command, readLine, textsOf, typed } from './line'
import { baseName } from './paths'

/** Each with the command that puts it back. What they capture names the thing, and has to be the same. */
const EFFECTS: [made: RegExp, undone: RegExp][] = [
  [/^git stash(?:$| push| save| -)/, /^git stash (?:pop|apply|drop|clear|branch)/],
  [/^chmod (?:-R )?(?:[ugoa]*-[rwx]+|000) (.+)/, /^chmod (?:-R )?(?:[ugoa]*\+[rwx]+|[67]\d\d) (.+)/],
  [
    /^git config (?:--(?:global|local|system|worktree|add|bool) |set )*([\w.-]+\.\w+) \S/,
    /^git config (?:--\w+ )?(?:--)?unset\S* (?:--\w+ )?(\S+)/,
  ],
  [/^git update-index --(?:assume-unchanged|skip-worktree) (.+)/, /^git update-index --no-\S+ (.+)/],
  [/^git bisect start/, /^git bisect reset/],
  [/^mv (?:-\w+ )?\S+ (\S+\.(?:bak|disabled|off|orig))$/, /^(?:mv|cp) (?:-\w+ )?(\S+\.(?:bak|disabled|off|orig)) /],
  [
    /^(?:systemctl|brew services) (?:--user )?(?:stop|disable) (.+)/,
    /^(?:systemctl|brew services) (?:--user )?(?:start|restart|enable) (.+)/,
  ],
]
const MAY_HAVE_EFFECT = /stash|config|update-index|bisect|chmod|mv |cp |systemctl|brew/

function plain(command: Command): string {
  const git = gitCall(command)
  return (git ? ['git', git.verb, ...textsOf(git.rest)] : [command.program, ...textsOf(command.words.slice(1))]).join(
    ' ',
  )
}

function putsBack(command: Command, effect: Command): boolean {
  const [later, earlier] = [plain(command), plain(effect)]
  return EFFECTS.some(([made, undone]) => {
    const [one, other] = [made.exec(earlier), undone.exec(later)]
    return !!one && !!other && baseName(one[1] ?? '') === baseName(other[1] ?? '')
  })
}

/** The effects that a line leaves, and its other commands, which may undo those of earlier lines. */
function balanceOf(line: string): { left: Command[]; others: Command[] } {
  const balance: { left: Command[]; others: Command[] } = { left: [], others: [] }
  for (const command of MAY_HAVE_EFFECT.test(line) ? readLine(line).commands : []) {
    const text = plain(command)
    // What follows only sets the new repository up.
    if (/^git (?:init|clone)\b/.test(text)) break
    const undone = balance.left.findLastIndex((effect) => putsBack(command, effect))
    if (undone >= 0) balance.left.splice(undone, 1)
    else balance[EFFECTS.some(([made]) => made.test(text)) ? 'left' : 'others'].push(command)
  }
  return balance
}

/** The simple commands whose effect outlasts the line. A stash that the same line pops is none. */
export const sideEffectsOf = (line: string): string[] => balanceOf(line).left.map(({ words }) => typed(words))

/** Whether a line puts back an `effect` that `sideEffectsOf` gave for an earlier one. */
export function undoes(line: string, effect: string): boolean {
  const made = readLine(effect).commands.at(-1)
  return !!made && balanceOf(line).others.some((command) => putsBack(command, made))
}
