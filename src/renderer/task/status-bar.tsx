import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { bringBack, dismiss } from '../actions/dismiss'
import { withShortcut } from '../actions/keys'
import { words } from '../language'
import { canDismiss } from '../state/abilities'
import { changeView, useView } from '../state/stores'
import { Button } from '../ui/button'
import { InlineCode } from '../ui/text'
import { MainAction } from './main-action'
import { ResetTime, StatusIcon } from './status'
import { statusSentence } from './status-sentence'
import type { TaskProps } from './task-props'

const LONGEST_SHOWN = 300

function StatusText({ task, report }: TaskProps): ReactNode {
  if (task.status === 'rate-limited' && task.resetsAt) {
    return (
      <strong className="truncate">
        <ResetTime resetsAt={task.resetsAt} />
      </strong>
    )
  }
  const { lead, code, quote } = statusSentence(task, report)
  return (
    <span className="truncate" role="status" title={(code ?? quote)?.slice(0, LONGEST_SHOWN)}>
      <strong>{lead}</strong> {code && <code>{code.slice(0, LONGEST_SHOWN)}</code>}
      {quote && <span className="muted">· {quote.slice(0, LONGEST_SHOWN)}</span>}
    </span>
  )
}

export function StatusBar({ task, report }: TaskProps): ReactNode {
  const details = useView((state) => state.details)
  return (
    <div className="status-box">
      <div className="status-bar">
        <StatusIcon task={task} />
        <StatusText task={task} report={report} />
        {!task.problem && (
          <Button
            look="quiet"
            className="details-toggle"
            aria-expanded={details}
            title={withShortcut(words.command.details, 'i')}
            onClick={() => changeView({ details: !details })}
          >
            {words.task.details}
            <ChevronRight className="chevron" />
          </Button>
        )}
        <div className="row push">
          <MainAction task={task} report={report} />
          {task.dismissed && <Button onClick={() => bringBack([task])}>{words.task.bringBack}</Button>}
          {canDismiss(task) && (
            <Button title={withShortcut(words.task.dismiss, 'd')} onClick={() => dismiss([task])}>
              {words.task.dismiss}
            </Button>
          )}
        </div>
      </div>
      {task.group === 'your-turn' && task.question && (
        <p className="question log-text">
          <InlineCode text={task.question} />
        </p>
      )}
    </div>
  )
}
