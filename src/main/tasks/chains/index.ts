// Which task carried which on: the evidence in the logs, overruled by the person's word.
import type { Link } from '../../../shared/task'
import type { UserData } from '../../store/user-data'
import { activeAtOf, type TaskLogs } from '../discovery/group-logs'
import type { RowData } from '../reading/head-and-tail'
import { type Finding, HANDOFF_SLACK_MS } from './evidence'
import { type Found, findLinks } from './find-links'

const linkOf = ({ to, by, detail }: Finding): Link => ({ to, by, detail })

export class Chains {
  /** The task that took each one over, even if the earlier one was worked on again afterwards. */
  readonly takenOverBy = new Map<string, Link>()
  /** Of those, the links after which nothing more was done in the earlier task. */
  readonly next = new Map<string, Link>()
  readonly maybeNext = new Map<string, Link>()
  readonly unreadNext: Found['unreadNext']
  private readonly previous = new Map<string, string[]>()
  private readonly activeAt = new Map<string, number>()

  constructor(
    private readonly tasks: ReadonlyMap<string, TaskLogs>,
    rowDataOf: (task: TaskLogs) => RowData,
    user: UserData,
  ) {
    const { findings: found, unreadNext } = findLinks(tasks.values(), rowDataOf)
    this.unreadNext = unreadNext
    const [links, handoffs] = [user.all('link'), user.all('handoff')]
    const succeeded = [...tasks.values()].filter((task) => task.successor || task.replacedBy).map(({ id }) => id)
    // The person's links come first, so that a circle costs one of ours.
    for (const id of new Set([...links.keys(), ...succeeded, ...handoffs.keys(), ...found.keys()])) {
      const task = tasks.get(id)
      if (!task) continue
      const [said, handoff] = [links.get(id), handoffs.get(id)]
      const activeAt = activeAtOf(task.main.log, rowDataOf(task))
      this.activeAt.set(id, activeAt)
      const stated = (by: Link['by'], to: string | null | undefined, at = activeAt): Finding[] =>
        to ? [{ to, by, detail: '', at, firm: true }] : []
      const findings = [
        ...stated('person', said?.to, said?.at),
        ...stated('note', task.successor?.id ?? handoff?.to, task.successor?.at ?? handoff?.at),
        ...stated('history', task.replacedBy),
        ...(found.get(id) ?? []),
      ]
      this.choose(
        id,
        findings.filter(({ to }) => !said?.not.includes(to) && !this.leadsTo(to, id)),
        activeAt,
      )
    }
  }

  /** Whether the chain that goes on from a task, itself included, comes to another. */
  leadsTo(from: string, to: string): boolean {
    let id: string | undefined = from
    while (id !== undefined && id !== to) id = this.next.get(id)?.to
    return id === to
  }

  /** The last task of the chain that this one is an earlier part of. */
  lastAfter(id: string): string | null {
    let last = null
    for (let link = this.next.get(id); link && this.tasks.has(link.to); link = this.next.get(link.to)) last = link.to
    return last
  }

  /** All the tasks that lead to this one, oldest first. */
  before(id: string): { task: TaskLogs; link: Link }[] {
    const ids = this.previous.get(id)?.slice()
    if (!ids) return []
    // The list grows while it is walked.
    for (const each of ids) ids.push(...(this.previous.get(each) ?? []))
    return ids
      .sort((a, b) => (this.activeAt.get(a) ?? 0) - (this.activeAt.get(b) ?? 0))
      .flatMap((each) => {
        const [task, link] = [this.tasks.get(each), this.next.get(each)]
        return task && link ? { task, link } : []
      })
  }

  /** The tasks whose rows say something of another. */
  get linkedIds(): string[] {
    return [...this.takenOverBy.keys(), ...this.maybeNext.keys(), ...this.previous.keys()]
  }

  private choose(id: string, findings: Finding[], activeAt: number): void {
    const current = findings.filter(({ at }) => at + HANDOFF_SLACK_MS >= activeAt)
    const next = current.find(({ firm }) => firm)
    const taker = next ?? findings.find(({ firm }) => firm)
    if (taker) this.takenOverBy.set(id, linkOf(taker))
    if (next) {
      this.next.set(id, linkOf(next))
      this.previous.set(next.to, [...(this.previous.get(next.to) ?? []), id])
    } else if (current[0]) this.maybeNext.set(id, linkOf(current[0]))
  }
}
