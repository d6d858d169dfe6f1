import type { Task, TaskReport } from '../../shared/task'
import { words } from '../language'
import { statusKind } from './status'

/** `lead` is ours. `code` and `quote` come from the log. */
interface Sentence {
  lead: string
  code?: string
  quote?: string
}

function cutOff(kind: 'interrupted' | 'stopped' | 'running', report: TaskReport): Sentence {
  const call = report.inFlight.at(-1)
  if (call) return { lead: words.sentence[kind][call.type], code: call.text }
  return { lead: report.partialReply ? words.sentence[kind].reply : words.status[kind] }
}

/** Why and where the task stands, in one line. Until its report is there, the status alone. */
export function statusSentence(task: Task, report: TaskReport | null): Sentence {
  const kind = statusKind(task)
  const lead = words.status[kind]
  if (report?.status !== task.status) return { lead }
  switch (kind) {
    case 'interrupted':
    case 'stopped':
    case 'running':
      return cutOff(kind, report)
    case 'silent':
      return { lead, code: report.inFlight.at(-1)?.text }
    case 'waiting': {
      const wait = report.waitingFor
      if (!wait) return { lead }
      return { lead: words.sentence.waiting[wait.reason], [wait.reason === 'approval' ? 'code' : 'quote']: wait.text }
    }
    case 'open-todos': {
      const open = report.todos.filter((todo) => todo.status !== 'completed')
      return { lead: words.sentence.openTodos(open.length), quote: open[0]?.text }
    }
    case 'failed-check':
      return { lead, code: report.commands.findLast((run) => run.check && run.outcome === 'failed')?.command }
    case 'error':
    case 'blocked':
    case 'rate-limited':
    case 'max-tokens':
      return { lead, quote: report.error?.message }
    case 'completed':
    case 'your-turn':
    case 'unreadable':
      return { lead }
  }
}
