import { ChevronDown, FolderOpen } from 'lucide-react'
import { Switch as RadixSwitch } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { attempt } from '../actions/feedback'
import { host } from '../host'
import { words } from '../language'
import { Button } from './button'

export function Switch(props: ComponentProps<typeof RadixSwitch.Root>): ReactNode {
  return (
    <RadixSwitch.Root className="switch" {...props}>
      <RadixSwitch.Thumb className="switch-thumb" />
    </RadixSwitch.Root>
  )
}

export interface Choice<Value> {
  value: Value
  label: string
}

interface SelectProps<Value> extends Pick<ComponentProps<'select'>, 'id' | 'aria-label' | 'className' | 'title'> {
  value: Value
  choices: Choice<Value>[]
  onChange(value: Value): void
}

/** A native select. Its face is drawn by us, so that it is as wide as the present choice and not the longest. */
export function Select<Value extends string | null>(props: SelectProps<Value>): ReactNode {
  const { value, choices, onChange, className = '', ...rest } = props
  const choose = (index: number): void => {
    const choice = choices[index]
    if (choice) onChange(choice.value)
  }
  return (
    <span className={`select ${className}`} data-chosen={value !== null}>
      <span className="truncate" aria-hidden="true">
        {choices.find((choice) => choice.value === value)?.label ?? value}
      </span>
      <ChevronDown />
      <select value={value ?? ''} onChange={(event) => choose(event.target.selectedIndex)} {...rest}>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value ?? ''}>
            {choice.label}
          </option>
        ))}
      </select>
    </span>
  )
}

interface FolderFieldProps {
  label: string
  value: string
  onChange(folder: string): void
}

export function FolderField({ label, value, onChange }: FolderFieldProps): ReactNode {
  const { chooseFolder } = host
  return (
    <div className="row grow">
      <input
        className="input mono grow"
        aria-label={label}
        placeholder={words.common.folderPath}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      {chooseFolder && (
        <Button icon={FolderOpen} onClick={() => attempt(async () => onChange((await chooseFolder()) ?? value))}>
          {words.common.browse}
        </Button>
      )}
    </div>
  )
}
