import { type ReactNode, useState } from 'react'
import { words } from '../language'
import { Button } from '../ui/button'

/** A browser lets a page notify only after asking, and asks only after a click. */
export function BrowserNotifications(): ReactNode {
  const [answered, setAnswered] = useState(false)
  if (answered) return null
  const ask = async (): Promise<void> => setAnswered((await Notification.requestPermission()) !== 'default')
  return (
    <div className="setting">
      <p className="muted small grow">{words.settings.browserNotifications}</p>
      <Button onClick={ask}>{words.settings.allow}</Button>
    </div>
  )
}
