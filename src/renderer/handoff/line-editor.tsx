import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { words } from '../language'

interface LineEditorProps {
  label: string
  initial: string
  /** Resolves to false if the text could not be saved. The editor then stays open, so that nothing typed is lost. */
  onSave(text: string): Promise<boolean>
  /** `byKey` is false when focus has already gone elsewhere. */
  onClose(byKey: boolean): void
}

export function LineEditor({ label, initial, onSave, onClose }: LineEditorProps): ReactNode {
  const [text, setText] = useState(initial)
  const field = useRef<HTMLTextAreaElement>(null)
  const finishing = useRef(false)

  useEffect(() => {
    field.current?.focus()
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length)
  }, [])

  const finish = async (wanted: string, byKey: boolean): Promise<void> => {
    if (finishing.current) return
    finishing.current = true
    if (wanted === '' || wanted === initial || (await onSave(wanted))) onClose(byKey)
    else finishing.current = false
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    const ends = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey)
    if (event.nativeEvent.isComposing || !ends) return
    event.preventDefault()
    void finish(event.key === 'Enter' ? text.trim() : initial, true)
  }
  return (
    <div className="line-editor">
      <textarea
        ref={field}
        className="input"
        rows={1}
        aria-label={label}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
        // Going to another window to copy something does not end the edit.
        onBlur={() => document.hasFocus() && finish(text.trim(), false)}
      />
      <p className="muted small">{words.note.editorHelp}</p>
    </div>
  )
}
