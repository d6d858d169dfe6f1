import { CircleCheck, Info, X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { words } from '../language'
import { useStore } from '../state/store'
import { hideToast, type Toast, toasts } from '../state/toasts'
import { Button, IconButton } from './button'
import { ProblemText } from './callout'

const SHOWN_MS = { brief: 4000, long: 10_000 }

function ToastView({ toast }: { toast: Toast }): ReactNode {
  const { id, tone, text, problem, action } = toast
  const element = useRef<HTMLDivElement>(null)
  const shownFor = action || tone === 'attention' ? SHOWN_MS.long : SHOWN_MS.brief

  useEffect(() => {
    // It stays while it is being read or used, and while the person is in the terminal that it speaks of.
    const isNeeded = (): boolean =>
      element.current?.matches(':hover, :focus-within') || (tone === 'attention' && !document.hasFocus())
    const timer = setInterval(() => isNeeded() || hideToast(id), shownFor)
    return () => clearInterval(timer)
  }, [id, tone, shownFor])

  const act = (): void => {
    hideToast(id)
    action?.run()
  }
  return (
    <div ref={element} className="popup toast" data-tone={tone === 'done' ? 'good' : 'warn'}>
      {tone === 'done' ? <CircleCheck /> : <Info />}
      <div className="toast-text">
        {text}
        {problem && (
          <p>
            <ProblemText problem={problem} />
          </p>
        )}
      </div>
      {action && <Button onClick={act}>{action.label}</Button>}
      <IconButton icon={X} label={words.common.close} onClick={() => hideToast(id)} />
    </div>
  )
}

export function Toasts(): ReactNode {
  const shown = useStore(toasts, (state) => state)
  return (
    <section className="toasts" aria-live="polite" aria-label={words.toast.region}>
      {shown.map((toast) => (
        <ToastView key={toast.id} toast={toast} />
      ))}
    </section>
  )
}
