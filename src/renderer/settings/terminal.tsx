import { type ReactNode, useEffect, useRef } from 'react'
import { changeSettings } from '../actions/settings'
import { words } from '../language'
import { overview, useOverview } from '../state/stores'
import { Select } from '../ui/fields'
import { Setting } from './setting'

function saveCommand(field: HTMLInputElement | null): void {
  const customTerminal = field?.value.trim()
  if (customTerminal === undefined || customTerminal === overview.get().settings.customTerminal) return
  void changeSettings({ customTerminal })
}

function CustomCommand({ id, saved }: { id: string; saved: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null)
  // Escape closes the dialog without a blur.
  useEffect(() => {
    const element = field.current
    return () => saveCommand(element)
  }, [])
  return (
    <input
      ref={field}
      id={id}
      className="input mono"
      placeholder="alacritty -e {script}"
      spellCheck={false}
      defaultValue={saved}
      onBlur={() => saveCommand(field.current)}
      onKeyDown={(event) => event.key === 'Enter' && saveCommand(field.current)}
    />
  )
}

export function Terminal(): ReactNode {
  const { terminal, customTerminal } = useOverview((state) => state.settings)
  const found = useOverview((state) => state.tools?.terminals)
  const choices = [
    { value: 'auto', label: words.settings.automatic },
    ...(found ?? []).map(({ id, name }) => ({ value: id, label: name })),
    { value: 'custom', label: words.settings.custom },
  ]
  const help = found?.length === 0 && terminal !== 'custom' ? words.settings.noTerminal : words.settings.terminalHelp
  return (
    <>
      <Setting label={words.settings.terminal} help={help}>
        {(id) => (
          <Select id={id} value={terminal} choices={choices} onChange={(to) => changeSettings({ terminal: to })} />
        )}
      </Setting>
      {terminal === 'custom' && (
        <Setting label={words.settings.custom} help={words.settings.customHelp}>
          {(id) => <CustomCommand id={id} saved={customTerminal} />}
        </Setting>
      )}
    </>
  )
}
