// What the model did and still means to do: edits, lasting side effects, and open todos.
import type { FileEdit } from '../../events'
import type { Step, StepOf } from '../step'
import { age, type Entry, newEntry, record, revise, reweigh } from './entry'
import { withoutRemoved } from './removal'
import { isWorkOver, type Talk } from './talk'

export interface Deeds {
  edits: Entry[]
  /** Commands with a lasting effect: those that ran, and those that the person refused. */
  effects: Entry[]
  todos: Entry[]
}

const MOST_EDITS = 40
const MOST_EFFECTS = 8
const MOST_TODOS = 30
/** In pieces of work. By then the person has usually committed it, which the log does not show. */
const LIFE_OF_NEW_FILE = 2

/** Temporary files, and what tools keep in hidden folders of their own. */
const SCRATCH = /^(?:\/private)?\/tmp\/|[\\/]\.[\w-]+[\\/](?:plans|projects)[\\/]|^\.(?!github|circleci)\w+[\\/]/

/** Git can list the files again, so losing one costs little. A new file is the one that gets left out of a commit. */
function withEdits(deeds: Deeds, edits: FileEdit[], { source }: StepOf<'result'>): Deeds {
  const added = edits.slice(0, MOST_EDITS).map(({ path, type }) => {
    const written = type === 'write' || deeds.edits.some(({ text, weight, life }) => text === path && weight && life)
    return newEntry('edit', path, SCRATCH.test(path) ? null : 'low', source, { life: written ? LIFE_OF_NEW_FILE : 0 })
  })
  return { edits: record(deeds.edits, added, MOST_EDITS), effects: deeds.effects, todos: deeds.todos }
}

const ageDeeds = (deeds: Deeds): Deeds => ({
  edits: revise(deeds.edits, age),
  effects: revise(deeds.effects, (entry) => (entry.life === 0 ? null : age(entry))),
  todos: deeds.todos,
})

const RISKY =
  /\b(?:sudo|rm|chmod|chown|kill|pkill|deploy|publish|install|drop|git (?:push|reset|rebase|merge|clean|restore|stash|config))\b/

/** The words that come with a refusal usually survive a summary. The command itself may not. */
function withRefusal(deeds: Deeds, command: string, { text, source }: StepOf<'prompt'>): Deeds {
  if (!RISKY.test(command)) return deeds
  const entry = newEntry('refused-command', command, 'low', source, { context: text, life: 1 })
  return { ...deeds, effects: record(deeds.effects, [entry], MOST_EFFECTS) }
}

/** Commands that leave something switched off or put aside, each with the command that puts it back. */
const EFFECTS: [made: RegExp, undone: RegExp][] = [
  [/^git stash(?:$| push| save| -)/, /^git stash (?:pop|apply|drop|clear)/],
  [/^chmod (?:[ugoa]*-[rwx]+|000) /, /^chmod (?:[ugoa]*\+[rwx]+|[67]\d\d) /],
  [/^git config (?:--\w+ )?[\w.-]+\.\w+ [^\s|>2]/, /^git config (?:--\w+ )?--unset/],
  [/^git update-index --(?:assume-unchanged|skip-worktree)/, /^git update-index --no-/],
  [/^git bisect start/, /^git bisect reset/],
  [/^mv \S+ \S+\.(?:bak|disabled|off|orig)$/, /^mv \S+\.(?:bak|disabled|off|orig) /],
  [/^(?:systemctl|brew services) (?:stop|disable) /, /^(?:systemctl|brew services) (?:start|restart|enable) /],
]
const MAY_HAVE_EFFECT =
  /git (?:stash|config|update-index|bisect|commit|status)|git -[Cc] |chmod |mv |\brm |systemctl |brew services /

const COMMIT = /^git (?:-[Cc] \S+ )*commit/

/** What follows it in the same command only sets the new repository up. */
const NEW_REPOSITORY = /\bgit (?:init|clone)\b.*/s

const targetOf = (command: string): string => (command.startsWith('chmod') ? (command.split(/[\s/]/).at(-1) ?? '') : '')

function withCommand(deeds: Deeds, command: string, { source, output }: StepOf<'result'>): Deeds {
  const isAllowedNow = ({ kind, text }: Entry): boolean =>
    kind === 'refused-command' && command.includes(RISKY.exec(text)?.[0] ?? text)
  let { edits } = deeds
  let effects = revise(deeds.effects, (entry) => (isAllowedNow(entry) ? null : entry))
  if (effects === deeds.effects && !MAY_HAVE_EFFECT.test(command)) return deeds
  const [line = ''] = command.slice(0, 2000).split('<<', 1)
  for (const part of line
    .replace(NEW_REPOSITORY, '')
    .split(/&&|[;\n]/)
    .map((each) => each.trim().replace(/^sudo /, ''))) {
    // Committed work is safe whether or not the model recalls it.
    if (COMMIT.test(part) || (part === 'git status' && output.includes('working tree clean')))
      edits = revise(edits, (edit) => reweigh(edit, null))
    else if (edits.length > 0) edits = withoutRemoved(edits, part)
    for (const [made, undone] of EFFECTS) {
      if (undone.test(part))
        effects = revise(effects, (each) => (made.test(each.text) && part.includes(targetOf(each.text)) ? null : each))
      else if (made.test(part))
        effects = record(effects, [newEntry('side-effect', part, 'medium', source)], MOST_EFFECTS)
    }
  }
  return edits === deeds.edits && effects === deeds.effects ? deeds : { ...deeds, edits, effects }
}

function withTodos(deeds: Deeds, { todos, source }: StepOf<'todos'>): Deeds {
  const open = todos.filter(({ status }) => status !== 'completed').slice(0, MOST_TODOS)
  if (open.length === 0 && deeds.todos.length === 0) return deeds
  const entries = open.map(({ text }) => newEntry('todo', text, 'medium', source))
  return { ...deeds, todos: record([], entries, MOST_TODOS) }
}

export function foldDeeds(deeds: Deeds, step: Step, talk: Talk): Deeds {
  if (step.kind === 'todos') return withTodos(deeds, step)
  if (step.kind === 'prompt') {
    if (step.via === 'rejection' && talk.lastCall && talk.lastCallWasCommand)
      return withRefusal(deeds, talk.lastCall, step)
    return isWorkOver(talk) ? ageDeeds(deeds) : deeds
  }
  if (step.kind !== 'result' || step.outcome !== 'passed') return deeds
  if (step.action.type === 'edit') return withEdits(deeds, step.action.edits, step)
  return step.action.type === 'command' ? withCommand(deeds, step.action.command, step) : deeds
}
