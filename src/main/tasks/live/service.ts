import type { Activity, Update } from '../../../shared/api'
import type { Task } from '../../../shared/task'
import { isAlive } from '../../system/processes'
import { type Root, rootKey } from '../discovery'
import { settleDismissals } from '../dismissals'
import { newestFirst, type Tracker } from '../tracker'
import { Announcer } from './announcer'
import { Background } from './background'
import { Board, type RowChange } from './board'
import { Follower } from './follower'
import { LogPoll } from './log-poll'
import { StoreWatch } from './store-watch'
import { TaskFiles } from './task-files'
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

/** Keeps a tracker up to date for as long as the app is open, and publishes what visibly changed. */
export class Service {
  readonly board: Board
  /** Settles when the first listing is whole. Calls that need a task wait for it. */
  readonly listed: Promise<void>
  readonly taskFiles = new TaskFiles((workspace) => this.workspaces.add([workspace]))
  private readonly logPoll: LogPoll
  private readonly follower: Follower
  private readonly background: Background
  private readonly announcer: Announcer
  private readonly stores = new StoreWatch((root, path) => this.files.add([`${rootKey(root)}\n${path}`]))
  private readonly trees = new TreeWatch((workspace) => this.workspaces.add([workspace]))
  private readonly files = new WorkQueue((key) => this.fileChanged(key), FILE_GATHER_MS)
  private readonly scans = new WorkQueue((key) => this.scan(key), SCAN_GATHER_MS)
  private readonly workspaces = new WorkQueue((workspace) => this.treeChanged(workspace), TREE_GATHER_MS)
  private readonly treePolls = new WorkQueue((workspace) => this.pollTree(workspace))
  private readonly filePolls = new WorkQueue((what) => (what === 'logs' ? this.logPoll.poll() : this.pollTaskFiles()))
  private readonly timer = setInterval(() => void this.tick(), TICK_MS)
  private roots: Root[]
  /** Tasks that a window is showing, latest first. */
  private open: string[] = []
  /** Tasks whose status hangs on a process. */
  private readonly tied = new Set<string>()
  private isListed = false
  private closed = false
  private ticks = 0
  private lastTickAt = Date.now()
  private nextPollAt = { stores: 0, trees: 0 }
  private published = { activity: '', activityAt: 0, settings: '' }

  constructor(
    readonly tracker: Tracker,
    private readonly demo: boolean,
    private readonly publish: (update: Update) => void,
  ) {
    this.roots = tracker.roots()
    this.published.settings = JSON.stringify(tracker.user.settings)
    this.board = new Board(tracker, (changes, removed) => this.rowsChanged(changes, removed))
    this.announcer = new Announcer(
      tracker,
      this.board.rows,
      (alert) => publish({ type: 'alert', alert }),
      (id) => this.board.refresh([id]),
    )
    this.background = new Background(
      tracker,
      (id) => {
        this.board.refresh([id])
        this.publishActivity()
      },
      (report) => this.taskFiles.follow(report),
    )
    this.logPoll = new LogPoll(tracker, this.board.rows, ({ agent, root, log }) =>
      this.files.add([`${rootKey({ agent, path: root })}\n${log.file}`]),
    )
    this.follower = new Follower(tracker, {
      rearranged: () => this.board.refresh(),
      taskChanged: (id, visibly) => void this.taskChanged(id, visibly),
    })
    this.listed = this.start()
  }

  get activity(): Activity {
    return {
      listed: this.isListed,
      analysing: this.background.progress,
      polling: this.stores.failure ?? this.trees.failure,
      storeProblem: this.tracker.user.problem,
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
    const { settings } = this.tracker.user
    if (JSON.stringify(settings) !== this.published.settings) {
      this.published.settings = JSON.stringify(settings)
      this.publish({ type: 'settings', settings })
      this.roots = this.tracker.roots()
      this.scans.add([ALL_ROOTS])
    }
    this.board.refresh()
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
    const parts = [this.files, this.scans, this.treePolls, this.filePolls, this.workspaces, this.background]
    await Promise.all(parts.map((part) => part.stop()))
    await this.follower.idle()
    this.stores.close()
    this.trees.follow([])
    this.tracker.close()
  }

  private async start(): Promise<void> {
    await this.follower.scan()
    await settleDismissals(this.tracker)
    this.board.refresh()
    this.isListed = true
    this.announcer.begin(Date.now())
    this.background.consider([...this.board.rows.values()].sort(newestFirst))
    this.publishActivity()
    // Watching a large store takes a while to set up, so it comes after the list, and a second look covers the gap.
    await this.stores.follow(this.roots)
    await this.follower.scan()
    this.followTrees()
  }

  private async scan(key: string): Promise<void> {
    await this.listed
    const started = performance.now()
    if (key === ALL_ROOTS) this.tracker.library.retryUnreadable()
    await this.follower.scan(key === ALL_ROOTS ? undefined : this.roots.filter((root) => rootKey(root) === key))
    if (key === ALL_ROOTS) {
      this.board.forgetPresence([...this.board.presence.keys()])
      this.board.refresh()
    }
    this.nextPollAt.stores = Date.now() + (performance.now() - started) * POLL_SHARE
  }

  private async pollTree(workspace: string): Promise<void> {
    const started = performance.now()
    await this.trees.poll(workspace)
    this.nextPollAt.trees = Math.max(this.nextPollAt.trees, Date.now()) + (performance.now() - started) * POLL_SHARE
  }

  private pollTaskFiles(): Promise<void> {
    return this.taskFiles.poll((id, workspace) => {
      const row = this.board.rows.get(id)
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
    const change = this.follower.fileChanged(root, key.slice(split + 1))
    if (change === 'bulk') this.scans.add([rootKey(root)])
    // Agents keep pid and lock files beside their logs.
    if (change === 'other')
      this.askAgain([...this.tied].filter((id) => this.board.rows.get(id)?.agent === root.agent.id))
  }

  private async taskChanged(id: string, visibly: boolean): Promise<void> {
    if (this.tracker.user.get('dismissal', id)) await settleDismissals(this.tracker)
    if (this.closed) return
    // A process that was seen is checked at every tick; only a new one has to be looked for.
    if (this.board.presence.get(id)?.pid === undefined) this.board.forgetPresence([id])
    this.board.refresh([id])
    const row = this.board.rows.get(id)
    if (row && visibly) this.background.consider([row])
    if (visibly && this.open.includes(id)) this.publish({ type: 'report', taskId: id })
  }

  private treeChanged(workspace: string): void {
    const rows = this.rowsIn([workspace])
    for (const { id } of rows) if (this.open.includes(id)) this.publish({ type: 'report', taskId: id })
    this.background.recheck(rows.filter(hangsOnTree))
  }

  private rowsIn(workspaces: string[]): Task[] {
    return [...this.board.rows.values()].filter(({ workspace }) => workspace && workspaces.includes(workspace))
  }

  private rowsChanged(changes: RowChange[], removed: string[]): void {
    const changed = changes.map(({ after }) => after)
    this.publish({ type: 'tasks', changed, removed })
    this.logPoll.rowsChanged()
    this.announcer.observe(changes, Date.now())
    for (const id of removed) this.tied.delete(id)
    for (const row of changed) {
      if (hangsOnProcess(row) || row.live === 'yes') this.tied.add(row.id)
      else this.tied.delete(row.id)
      this.recordSuccessor(row)
    }
    if (!this.isListed) return
    this.background.consider(changed.sort(newestFirst))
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
    const { user, catalog } = this.tracker
    const successor = continuedIn && catalog.arranged.tasks.get(id)?.successor
    if (!successor || user.get('handoff', id)?.to === successor.id) return
    const agent = catalog.arranged.tasks.get(successor.id)?.main.agent.id ?? ''
    user.attempt(() => user.set('handoff', id, { agent, at: successor.at, to: successor.id }))
  }

  private wantedTrees(): string[] {
    const open = this.open.flatMap((id) => this.board.rows.get(id) ?? [])
    const stalled = [...this.board.rows.values()].filter(({ group }) => group === 'stalled').sort(newestFirst)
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
    this.board.forgetPresence(ids)
    if (ids.length > 0) this.board.refresh(ids)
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
      const pid = this.board.presence.get(id)?.pid
      return pid !== undefined && !isAlive(pid)
    }
    const doubtful = [...this.tied].filter((id) => isDue(EVERY.presence) || hasDied(id))
    this.askAgain([...doubtful, ...this.board.takeExpired(now)])
    this.tracker.sightings.save()
    this.filePolls.add(isDue(EVERY.poll) ? ['logs', 'task files'] : ['logs'])
    if (this.tracker.user.changedElsewhere()) {
      this.userDataChanged()
      for (const taskId of this.open) this.publish({ type: 'report', taskId })
    }
    this.announcer.tick(now)
    if (isDue(EVERY.save)) this.tracker.library.save()
    for (const key of this.tracker.library.takeEdited()) this.follower.edited(key)
    if (isDue(EVERY.poll) && now >= this.nextPollAt.stores) this.scans.add(this.stores.unwatchedRoots.map(rootKey))
    if (isDue(EVERY.poll) && now >= this.nextPollAt.trees) this.treePolls.add(this.trees.unwatched)
    this.publishActivity()
    if (await this.stores.follow(this.roots)) this.scans.add([ALL_ROOTS])
  }

  private publishActivity(): void {
    const { activity } = this
    const json = JSON.stringify(activity)
    const tooSoon = activity.analysing && Date.now() - this.published.activityAt < PROGRESS_EVERY_MS
    if (json === this.published.activity || tooSoon) return
    this.published = { ...this.published, activity: json, activityAt: Date.now() }
    this.publish({ type: 'activity', activity })
  }
}
