import type { ReactNode } from 'react'
import { COMMANDS } from '../actions/commands'
import { words } from '../language'
import { Dialog } from '../ui/dialog'
import { ScrollArea } from '../ui/scroll-area'
import { Keys } from '../ui/text'

const LIST_KEYS = {
  move: ['↑', '↓'],
  fold: ['←', '→'],
  read: ['→', 'escape'],
  open: ['enter'],
  mark: ['space'],
  range: ['shift+↓'],
  group: ['mod+a'],
}
const LIST_ACTIONS = ['move', 'fold', 'read', 'open', 'mark', 'range', 'group'] as const

function Shortcut({ label, keys }: { label: string; keys: string[] }): ReactNode {
  return (
    <li className="row">
      <span className="grow">{label}</span>
      {keys.map((key) => (
        <Keys key={key} shortcut={key} />
      ))}
    </li>
  )
}

export function ShortcutsDialog(): ReactNode {
  return (
    <Dialog title={words.command.shortcuts} wide>
      <ScrollArea className="stack" label={words.command.shortcuts}>
        <ul className="shortcuts">
          {COMMANDS.filter(({ keys }) => keys.length > 0).map(({ id, keys }) => (
            <Shortcut key={id} label={words.command[id]} keys={keys.slice(0, 1)} />
          ))}
        </ul>
        <h3 className="section-title">{words.shortcuts.inList}</h3>
        <ul className="shortcuts">
          {LIST_ACTIONS.map((action) => (
            <Shortcut key={action} label={words.shortcuts[action]} keys={LIST_KEYS[action]} />
          ))}
        </ul>
      </ScrollArea>
    </Dialog>
  )
}
