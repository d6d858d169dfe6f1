import { Check, CircleCheck, CircleQuestionMark, Copy, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { NoteCheck } from '../../shared/note'
import type { Task } from '../../shared/task'
import { attempt } from '../actions/feedback'
import { holdsMod } from '../actions/keys'
import { copyPrompt } from '../actions/resume'
import { api } from '../host'
import { language, words } from '../language'
import { Button } from '../ui/button'
import { Callout } from '../ui/callout'
import { Dialog } from '../ui/dialog'
import { ScrollArea } from '../ui/scroll-area'
import { SourceLink } from '../ui/source-link'
import { InlineCode } from '../ui/text'

function Verdict({ check: { mismatches, unchecked } }: { check: NoteCheck }): ReactNode {
  if (mismatches.length > 0) return <Callout tone="bad">{words.check.mismatches(mismatches.length)}</Callout>
  if (unchecked.length > 0) return <Callout>{words.check.partly}</Callout>
  return (
    <Callout tone="good" icon={CircleCheck}>
      {words.check.clean}
    </Callout>
  )
}

function Findings({ check }: { check: NoteCheck }): ReactNode {
  const lines = [
    ...check.mismatches.map(({ message, source }) => ({ kind: 'mismatch', text: message, source }) as const),
    ...check.unchecked.map((text) => ({ kind: 'unchecked', text, source: null }) as const),
    ...check.confirmed.map((text) => ({ kind: 'confirmed', text, source: null }) as const),
  ]
  const marks = { mismatch: [X, 'bad'], unchecked: [CircleQuestionMark, 'warn'], confirmed: [Check, 'good'] } as const
  return (
    <ul className="findings">
      {[...lines.entries()].map(([position, { kind, text, source }]) => {
        const [Icon, tone] = marks[kind]
        return (
          <li key={position} className="sourced">
            <Icon className="status-icon" data-tone={tone} role="img" aria-label={words.check[kind]} />
            <span className="grow">
              <InlineCode text={text} />
            </span>
            {source && <SourceLink source={source} />}
          </li>
        )
      })}
    </ul>
  )
}

export function CheckDialog({ task }: { task: Task }): ReactNode {
  const [text, setText] = useState('')
  const [result, setResult] = useState<{ of: string; check: NoteCheck } | null>(null)
  const run = (): Promise<boolean> =>
    attempt(async () => setResult({ of: text, check: await api.checkNote(task.id, text, language) }))
  const footer = (
    <>
      <Button look="quiet" className="pull" icon={Copy} onClick={() => copyPrompt(task, 'write-note')}>
        {words.check.offer}
      </Button>
      <Button look="primary" disabled={!text.trim()} onClick={run}>
        {words.check.submit}
      </Button>
    </>
  )
  return (
    <Dialog title={words.check.title} footer={footer} wide>
      <p className="muted">{words.check.help}</p>
      <textarea
        className="input"
        rows={6}
        aria-label={words.check.field}
        placeholder={words.check.field}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && holdsMod(event) && text.trim() && run()}
      />
      {result?.of === text && (
        <ScrollArea className="stack" label={words.check.result}>
          <div role="status">
            <Verdict check={result.check} />
          </div>
          <Findings check={result.check} />
        </ScrollArea>
      )}
    </Dialog>
  )
}
