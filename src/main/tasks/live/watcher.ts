import type { Activity, Update } from '../../../shared/api'
import type { Drift } from '../../../shared/drift'
import type { Task } from '../../../shared/task'
import { isAlive } from '../../system/processes'
import { type Root, rootKey } from '../discovery/roots'
import { driftOf } from '../operations/drift'
import { settleDismissals } from '../rows/dismissals'
import { newestFirst, type TaskList } from '../task-list'
import { AlertSender } from './alerts'
import { Archiver } from './archiver'
import { Background } from './background'
import { LogPoll } from './log-poll'
import { LogSync } from './log-sync'
import { LogWatch } from './log-watch'
import { PublishedRows, type RowChange } from './published-rows'
import { TaskFilePoll } from './task-file-poll'
import { TreeWatch } from './tree-watch'
import { WorkQueue } from './work-queue'

const TICK_MS = 2000
/** In ticks. */
const EVERY = { poll: 2, presence: 15, save: 30, rescan: 300 } as const
/** A tick this late means that the machine slept. */
const SLEEP_GAP_MS = 30_000
const FILE_GATHER_MS = 30
const TREE_GATHER_MS = 200
const SCAN_GATHER_MS = 500
/** Polling may take one part in this many of the time. */
const POLL_SHARE = 50
const OPEN_TASKS = 4
const WATCHED_TREES = 16
const PROGRESS_EVERY_MS = 250
const ALL_ROOTS = 'all'

/** Whether a process can still change the row. */
const hangsOnProcess = ({ live, status }: Task): boolean =>
  live !== 'no' && (status === 'running' || status === 'waiting')
const hangsOnTree = ({ group, setAside }: Task): boolean => group === 'stalled' || setAside === 'committed'

/** Keeps the task list up to date for as long as the app is open, and publishes what visibly changed. */
export class Watcher {
  readonly published: PublishedRows
  /** Settles when the first listing is whole. Calls that need a task wait for it. */
  readonly listed: Promise<void>
  readonly taskFiles = new TaskFilePoll((workspace) => this.workspaces.add([workspace]))
  private readonly logPoll: LogPoll
  private readonly logSync: LogSync
  private readonly background: Background
  private readonly archiver: Archiver
  private readonly alerts: AlertSender
  private readonly logWatch = new LogWatch((root, path) => this.files.add([`${rootKey(root)}\n${path}`]))
  private readonly trees = new TreeWatch((workspace) => this.workspaces.add([workspace]))
  private readonly files = new WorkQueue((key) => this.fileChanged(key), FILE_GATHER_MS)
  private readonly scans = new WorkQueue((key) => this.scan(key), SCAN_GATHER_MS)
  private readonly workspaces = new WorkQueue((workspace) => this.treeChanged(workspace), TREE_GATHER_MS)
  private readonly treePolls = new WorkQueue((workspace) => this.pollTree(workspace))
  private readonly filePolls = new WorkQueue((what) => (what === 'logs' ? this.logPoll.poll() : this.pollTaskFiles()))
  private readonly projects = new WorkQueue(() => this.findProjects())
  private readonly timer = setInterval(() => void this.tick(), TICK_MS)
  private roots: Root[]
  /** Tasks that a window is showing, latest first. */
  private open: string[] = []
  /** Tasks whose status hangs on a process. */
  private readonly tied = new Set<string>()
  private drift: Drift[] = []
  private isListed = false
  private closed = false
  private ticks = 0
  private lastTickAt = Date.now()
  private nextPollAt = { stores: 0, trees: 0 }
  private lastSent = { activity: '', activityAt: 0, settings: '' }

  constructor(
    readonly taskList: TaskList,
    private readonly demo: boolean,
    private readonly publish: (update: Update) => void,
  ) {
    this.roots = taskList.roots()
    this.lastSent.settings = JSON.stringify(taskList.user.settings)
    this.published = new PublishedRows(
      taskList,
      (changes, removed) => this.rowsChanged(changes, removed),
      () => !this.logSync.isAdding,
    )
    this.alerts = new AlertSender(
      taskList,
      this.published.rows,
      (alert) => publish({ type: 'alert', alert }),
      (id) => this.published.refresh([id]),
    )
    this.background = new Background(
      taskList,
      (id) => {
        this.published.refresh([id])
        this.publishActivity()
      },
      (report) => this.taskFiles.follow(report),
    )
    this.archiver = new Archiver(taskList, this.published.rows, {
      regrouped: () => this.published.refresh(),
      progressed: () => this.publishActivity(),
    })
    this.logPoll = new LogPoll(taskList, this.published.rows, ({ agent, root, log }) =>
      this.files.add([`${rootKey({ agent, path: root })}\n${log.file}`]),
    )
    this.logSync = new LogSync(taskList, {
      regrouped: () => this.published.refresh(),
      taskChanged: (id, visibly) => void this.taskChanged(id, visibly),
    })
    this.listed = this.start()
  }

  get activity(): Activity {
    return {
      listed: this.isListed,
      analysing: this.background.progress,
      polling: this.logWatch.failure ?? this.trees.failure,
      storeProblem: this.taskList.user.problem,
      drift: this.drift,
      archive: this.archiver.state,
      demo: this.demo,
    }
  }

  /** Marks a task as being looked at, so that its tree is watched and its changes announced. */
  focus(id: string): void {
    this.open = [id, ...this.open.filter((other) => other !== id)].slice(0, OPEN_TASKS)
    this.followTrees()
  }

  /** After the person's data has changed, here or in another process. */
  userDataChanged(): void {
    const { settings } = this.taskList.user
    if (JSON.stringify(settings) !== this.lastSent.settings) {
      this.lastSent.settings = JSON.stringify(settings)
      this.publish({ type: 'settings', settings })
      this.roots = this.taskList.roots()
      this.scans.add([ALL_ROOTS])
    }
    if (this.archiver.followForgetting()) this.scans.add([ALL_ROOTS])
    this.published.refresh()
    if (this.isListed) this.archiver.review()
    this.publishActivity()
  }

  /** Events may have been missed, as during sleep. */
  catchUp(): void {
    this.scans.add([ALL_ROOTS])
    this.workspaces.add(this.wantedTrees())
  }

  async close(): Promise<void> {
    this.closed = true
    clearInterval(this.timer)
    await this.listed
    const parts = [
      this.files,
      this.scans,
      this.treePolls,
      this.filePolls,
      this.workspaces,
      this.background,
      this.archiver,
      this.projects,
    ]
    await Promise.all(parts.map((part) => part.stop()))
    await this.logSync.idle()
    this.logWatch.close()
    this.trees.follow([])
    this.taskList.close()
  }

  private async start(): Promise<void> {
    await this.logSync.scan()
    await settleDismissals(this.taskList)
    this.published.refresh()
    this.isListed = true
    this.drift = driftOf(this.taskList)
    this.alerts.begin(Date.now())
    this.background.consider([...this.published.rows.values()].sort(newestFirst))
    this.archiver.review()
    this.publishActivity()
    // Watching a large store takes a while to set up, so it comes after the list, and a second scan covers the gap.
    await this.logWatch.follow(this.roots)
    await this.logSync.scan()
    this.followTrees()
  }

  private async scan(key: string): Promise<void> {
    await this.listed
    const started = performance.now()
    if (key === ALL_ROOTS) this.taskList.logCache.retryUnreadable()
    await this.logSync.scan(key === ALL_ROOTS ? undefined : this.roots.filter((root) => rootKey(root) === key))
    if (key === ALL_ROOTS) {
      this.published.forgetPresence([...this.published.presence.keys()])
      this.published.refresh()
      this.archiver.review()
    }
    this.nextPollAt.stores = Date.now() + (performance.now() - started) * POLL_SHARE
  }

  private async findProjects(): Promise<void> {
    await this.taskList.findProjects()
    // Whoever asked for it, something new may be known.
    const { rows } = this.published
    const moved = [...rows.values()].filter(
      (row) => this.taskList.projects.of(row.workspace)?.root !== row.project?.root,
    )
    this.published.refresh(moved.map(({ id }) => id))
  }

  private async pollTree(workspace: string): Promise<void> {
    const started = performance.now()
    await this.trees.poll(workspace)
    this.nextPollAt.trees = Math.max(this.nextPollAt.trees, Date.now()) + (performance.now() - started) * POLL_SHARE
  }

  private pollTaskFiles(): Promise<void> {
    return this.taskFiles.poll((id, workspace) => {
      const row = this.published.rows.get(id)
      return row !== undefined && this.trees.has(workspace) && (this.open.includes(id) || hangsOnTree(row))
    })
  }

  /** A net under the watches. Checking every stalled task again would cost more than all other idle work. */
  private rescan(): void {
    this.scans.add([ALL_ROOTS])
    this.treePolls.add(this.wantedTrees())
  }

  private fileChanged(key: string): void {
    const split = key.indexOf('\n')
    const root = this.roots.find((each) => rootKey(each) === key.slice(0, split))
    if (!root) return
    const change = this.logSync.fileChanged(root, key.slice(split + 1))
    if (change === 'bulk') this.scans.add([rootKey(root)])
    // Agents keep pid and lock files beside their logs.
    if (change === 'other')
      this.askAgain([...this.tied].filter((id) => this.published.rows.get(id)?.agent === root.agent.id))
  }

  private async taskChanged(id: string, visibly: boolean): Promise<void> {
    if (this.taskList.user.get('dismissal', id)) await settleDismissals(this.taskList)
    if (this.closed) return
    // A process that was seen is checked at every tick; only a new one has to be looked for.
    if (this.published.presence.get(id)?.pid === undefined) this.published.forgetPresence([id])
    this.published.refresh([id])
    const row = this.published.rows.get(id)
    if (row) this.archiver.follow([row])
    if (row && visibly) this.background.consider([row])
    if (visibly && this.open.includes(id)) this.publish({ type: 'report', taskId: id })
  }

  private treeChanged(workspace: string): void {
    const rows = this.rowsIn([workspace])
    for (const { id } of rows) if (this.open.includes(id)) this.publish({ type: 'report', taskId: id })
    this.background.recheck(rows.filter(hangsOnTree))
  }

  private rowsIn(workspaces: string[]): Task[] {
    return [...this.published.rows.values()].filter(({ workspace }) => workspace && workspaces.includes(workspace))
  }

  private rowsChanged(changes: RowChange[], removed: string[]): void {
    const changed = changes.map(({ after }) => after)
    this.publish({ type: 'tasks', changed, removed })
    this.logPoll.rowsChanged()
    if (changes.some(({ before, after }) => before?.workspace !== after.workspace)) this.projects.add([ALL_ROOTS])
    this.alerts.observe(changes, Date.now())
    for (const id of removed) this.tied.delete(id)
    for (const row of changed) {
      if (hangsOnProcess(row) || row.live === 'yes') this.tied.add(row.id)
      else this.tied.delete(row.id)
      this.recordSuccessor(row)
    }
    if (!this.isListed) return
    this.background.consider(changed.sort(newestFirst))
    this.archiver.follow(changed)
    for (const { before, after } of changes) {
      const moved =
        before?.status !== after.status || before.workspace !== after.workspace || before.live !== after.live
      if (moved && this.open.includes(after.id)) this.publish({ type: 'report', taskId: after.id })
    }
    if (changes.some(({ before, after }) => (before?.group === 'stalled') !== (after.group === 'stalled')))
      this.followTrees()
  }

  /** Saved, so that the link outlives the new session's log. */
  private recordSuccessor({ id, continuedIn }: Task): void {
    const { user, foundLogs } = this.taskList
    const successor = continuedIn && foundLogs.grouped.tasks.get(id)?.successor
    if (!successor || user.get('handoff', id)?.to === successor.id) return
    const agent = foundLogs.grouped.tasks.get(successor.id)?.main.agent.id ?? ''
    user.attempt(() => user.set('handoff', id, { agent, at: successor.at, to: successor.id }))
  }

  private wantedTrees(): string[] {
    const open = this.open.flatMap((id) => this.published.rows.get(id) ?? [])
    const stalled = [...this.published.rows.values()].filter(({ group }) => group === 'stalled').sort(newestFirst)
    return [...new Set([...open, ...stalled].flatMap(({ workspace }) => workspace ?? []))].slice(0, WATCHED_TREES)
  }

  private followTrees(): void {
    if (this.closed) return
    // They may have changed while nobody watched. A task that is still unread is checked once it has been read.
    const added = this.trees.follow(this.wantedTrees())
    if (added.length > 0)
      this.background.recheck(this.rowsIn(added).filter((row) => hangsOnTree(row) && row.lostCount !== null))
  }

  private askAgain(ids: string[]): void {
    this.published.forgetPresence(ids)
    if (ids.length > 0) this.published.refresh(ids)
  }

  private async tick(): Promise<void> {
    const now = Date.now()
    const isDue = (every: number): boolean => this.ticks % every === 0
    this.ticks++
    if (now - this.lastTickAt > SLEEP_GAP_MS) this.catchUp()
    else if (isDue(EVERY.rescan)) this.rescan()
    this.lastTickAt = now
    if (!this.isListed) return
    const hasDied = (id: string): boolean => {
      const pid = this.published.presence.get(id)?.pid
      return pid !== undefined && !isAlive(pid)
    }
    const doubtful = [...this.tied].filter((id) => isDue(EVERY.presence) || hasDied(id))
    this.askAgain([...doubtful, ...this.published.takeExpired(now)])
    this.published.relink()
    this.taskList.presence.save()
    this.filePolls.add(isDue(EVERY.poll) ? ['logs', 'task files'] : ['logs'])
    if (this.taskList.user.changedElsewhere()) {
      this.userDataChanged()
      for (const taskId of this.open) this.publish({ type: 'report', taskId })
    }
    this.archiver.tick()
    this.alerts.tick(now)
    if (isDue(EVERY.save)) this.taskList.logCache.save()
    for (const key of this.taskList.logCache.takeEdited()) this.logSync.edited(key)
    if (isDue(EVERY.poll) && now >= this.nextPollAt.stores) this.scans.add(this.logWatch.unwatchedRoots.map(rootKey))
    if (isDue(EVERY.poll) && now >= this.nextPollAt.trees) this.treePolls.add(this.trees.unwatched)
    if (isDue(EVERY.poll)) this.drift = driftOf(this.taskList)
    this.publishActivity()
    if (await this.logWatch.follow(this.roots)) this.scans.add([ALL_ROOTS])
  }

  private publishActivity(): void {
    const { activity } = this
    const json = JSON.stringify(activity)
    const tooSoon =
      (activity.analysing || activity.archive.filling) && Date.now() - this.lastSent.activityAt < PROGRESS_EVERY_MS
    if (json === this.lastSent.activity || tooSoon) return
    this.lastSent = { ...this.lastSent, activity: json, activityAt: Date.now() }
    this.publish({ type: 'activity', activity })
  }
}
