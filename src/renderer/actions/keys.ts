const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent)
const KEY_NAMES: Record<string, string> = {
  mod: IS_MAC ? '⌘' : 'Ctrl',
  shift: IS_MAC ? '⇧' : 'Shift',
  enter: '↵',
  escape: 'Esc',
  space: 'Space',
}

type Modifiers = Pick<KeyboardEvent, 'metaKey' | 'ctrlKey'>

export const holdsMod = (event: Modifiers): boolean => (IS_MAC ? event.metaKey : event.ctrlKey)

/** A press as shortcuts are written: `j`, `?`, `mod+k`. Null for presses that belong to the system or an IME. */
export function shortcutOf(event: KeyboardEvent): string | null {
  const otherModifier = event.altKey || (IS_MAC ? event.ctrlKey : event.metaKey)
  if (event.isComposing || otherModifier || !event.key) return null
  const key = event.key.toLowerCase()
  return holdsMod(event) ? `mod+${event.shiftKey ? 'shift+' : ''}${key}` : key
}

export const keyCaps = (shortcut: string): string[] =>
  shortcut.split('+').map((key) => KEY_NAMES[key] ?? key.toUpperCase())

export const withShortcut = (label: string, shortcut: string): string =>
  `${label} (${keyCaps(shortcut).join(IS_MAC ? '' : '+')})`
