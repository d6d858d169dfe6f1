import type { Source } from '../../shared/source'
import type { Action, EventOf, LogEvent, RunReport } from '../model/events'
import { splitInjected } from '../model/injected'
import { type MaskedSecret, maskSecrets } from '../secrets'
import { maskEvent } from './masking'
import { findOwnText } from './own-text'
import { placeEdit, workspacePath } from './paths'
import { readRun } from './runs'
import type { Folders, Step } from './step'

/** Records `from` up to, but not including, `until` were undone by the person. */
export interface Undone {
  file: string
  from: number
  until: number
  restores?: boolean
}

interface OpenCall {
  id: string
  tool: string
  action: Action
  source: Source
  turn: number
}

/** What it takes to turn the next event into a step. */
export interface Position {
  turn: number
  mode: string | null
  /** Conversation rows so far: those shown by default, and with notices. */
  visibleRows: number
  allRows: number
  openCalls: OpenCall[]
  cwd: string | null
  /** Set for a subagent: its parent's workspace, to which paths are made relative, or empty if that is unknown. */
  base: string | null
  /** Secrets stay as they are. Nothing that is made from such a position may be stored. */
  reveals?: boolean
}

export const startPosition = (base: string | null): Position => ({
  turn: 0,
  mode: null,
  visibleRows: 0,
  allRows: 0,
  openCalls: [],
  cwd: null,
  base,
})

const MAX_OPEN_CALLS = 100

function foldersOf({ cwd, base }: Position): Folders | undefined {
  const workspace = base || cwd
  return workspace ? { cwd: cwd || workspace, workspace } : undefined
}

function placeAction(action: Action, { cwd, base }: Position): Action {
  const place = (path: string): string => workspacePath(path, cwd || base, base || cwd)
  switch (action.type) {
    case 'read':
      return { type: 'read', path: place(action.path), range: action.range }
    case 'command':
      return action.reads ? { ...action, reads: action.reads.map(place) } : action
    case 'edit':
      return { type: 'edit', edits: action.edits.map((edit) => placeEdit(edit, place)) }
    case 'other':
      return action
  }
}

/** Works on its own copy of a position, so that a batch of events costs one copy and not one each. */
class Stepper {
  readonly steps: Step[] = []
  readonly position: Position
  /** For each step that had a secret, the step as it was logged. */
  readonly originals = new Map<Step, Step>()

  constructor(from: Position) {
    this.position = { ...from, openCalls: [...from.openCalls] }
  }

  take(logged: LogEvent): void {
    const masked: MaskedSecret[] = []
    const event = this.position.reveals ? logged : maskEvent(logged, masked)
    const original = event !== logged && new Stepper({ ...this.position, reveals: true }).stepOf(logged)
    const step = this.stepOf(event)
    if (!step) return
    if (original) this.originals.set(step, original)
    if (masked.length > 0) step.masked = masked
    this.steps.push(step)
  }

  takeUndone(event: LogEvent): void {
    if (event.kind === 'prompt') this.steps.push(this.notice(event, this.safe(event.text), 'rewound'))
    else if (event.kind === 'session' || event.kind === 'skipped' || event.kind === 'job-over') this.take(event)
  }

  private safe(text: string): string {
    return this.position.reveals ? text : maskSecrets(text).text
  }

  private stepOf(event: LogEvent): Step | null {
    const { position } = this
    switch (event.kind) {
      case 'rewind':
        return null
      case 'prompt':
        return this.prompt(event)
      case 'notice':
        return this.notice(event, event.text, event.origin)
      case 'call':
        return this.call(event)
      case 'result':
        return this.result(event)
      case 'reply':
        return event.text.trim() === '' ? null : this.reply(event)
      case 'usage':
        return {
          kind: 'usage',
          tokens: event.tokens,
          window: event.window,
          at: event.at,
          source: event.source,
          turn: position.turn,
        }
      case 'turn-start':
        position.turn++
        position.mode = event.mode ?? null
        // Only a command can go on in the background and be answered in a later turn.
        position.openCalls = position.openCalls.filter(({ action }) => action.type === 'command')
        return { kind: 'turn-start', mode: event.mode, at: event.at, source: event.source, turn: position.turn }
      case 'turn-end': {
        const { ending, cause, error, resetsAt, at, source } = event
        return { kind: 'turn-end', ending, cause, error, resetsAt, at, source, turn: position.turn }
      }
      case 'compaction':
        position.allRows++
        break
      case 'session':
        if (event.info.workspace && (event.info.moved || !position.cwd)) position.cwd = event.info.workspace
        return { ...event, folders: foldersOf(position), turn: position.turn }
    }
    return { ...event, turn: position.turn }
  }

  private nextRow({ file, record }: Source): Source {
    // A file can begin in the middle of a turn.
    this.position.turn ||= 1
    this.position.allRows++
    const row = ++this.position.visibleRows
    return this.position.base === null ? { file, record, row } : { file, record }
  }

  private notice({ at, source }: LogEvent, text: string, origin: EventOf<'notice'>['origin'] | 'rewound'): Step {
    const own = origin === 'rewound' || origin === 'subagent' ? undefined : findOwnText(text)?.own
    this.position.allRows++
    return { kind: 'notice', text, origin, own, at, source, turn: this.position.turn }
  }

  private prompt(event: EventOf<'prompt'>): Step | null {
    let words = event.text
    for (let block = splitInjected(words.trimStart()); block; block = splitInjected(words)) {
      this.steps.push(this.notice(event, block.inner, block.origin))
      words = block.rest
    }
    const found = findOwnText(words)
    if (found) this.steps.push(this.notice(event, found.ownPart, 'resume'))
    const text = found?.rest ?? words
    if (text.trim() === '' && !event.attachments?.length) return null
    const { via, attachments, at } = event
    return { kind: 'prompt', text, via, attachments, at, source: this.nextRow(event.source), turn: this.position.turn }
  }

  private reply({ text, partial, at, source }: EventOf<'reply'>): Step {
    return { kind: 'reply', text, partial, at, source: this.nextRow(source), turn: this.position.turn }
  }

  private call({ id, tool, action: logged, at, source: place }: EventOf<'call'>): Step {
    const { position } = this
    const index = position.openCalls.findIndex((call) => call.id === id && call.turn === position.turn)
    const source = position.openCalls[index]?.source ?? this.nextRow(place)
    const action = placeAction(logged, position)
    const { turn } = position
    if (index >= 0) position.openCalls[index] = { id, tool, action, source, turn }
    else if (position.openCalls.push({ id, tool, action, source, turn }) > MAX_OPEN_CALLS) position.openCalls.shift()
    return { kind: 'call', id, tool, action, folders: foldersOf(position), at, source, turn }
  }

  private result(event: EventOf<'result'>): Step {
    const { id, outcome, output, neverRan, refused, noExitCode, at, source: place } = event
    const { openCalls, turn, base, cwd } = this.position
    const index = openCalls.findLastIndex((call) => call.id === id)
    const [call] = index < 0 ? [] : openCalls.splice(index, 1)
    if (!call) return { kind: 'wait-over', id, at, source: place, turn }
    const { tool, action, source: callSource } = call
    const read = (text: string): RunReport | null =>
      action.type === 'command' ? readRun(action.command, text, outcome, base || cwd, noExitCode) : null
    const seen = event.run ?? read(output)
    // Behind a pipe a run can pass and still have failures, which quote its output.
    const run = outcome === 'passed' && seen?.failures.length && !event.run ? read(this.safe(output)) : seen
    const source = { file: place.file, record: place.record, row: callSource.row }
    return { kind: 'result', id, outcome, output, neverRan, refused, tool, action, callSource, run, at, source, turn }
  }
}

const isUndone = ({ source }: LogEvent, undone: Undone[]): boolean =>
  undone.some(({ file, from, until }) => source.record >= from && source.record < until && source.file === file)

/** Without the rewinds that a later one took back. */
function inForce(rewinds: Undone[]): Undone[] {
  const kept: Undone[] = []
  for (const rewind of rewinds.toReversed()) {
    const { file, until } = rewind
    if (!kept.some((later) => later.restores && later.file === file && later.from <= until)) kept.push(rewind)
  }
  return kept
}

export function toSteps(
  from: Position,
  events: LogEvent[],
  rewinds: Undone[],
): Pick<Stepper, 'position' | 'steps' | 'originals'> {
  const stepper = new Stepper(from)
  const undone = inForce(rewinds)
  for (const event of events) {
    if (undone.length > 0 && isUndone(event, undone)) stepper.takeUndone(event)
    else stepper.take(event)
  }
  return stepper
}

export const rewindsIn = (events: LogEvent[]): Undone[] =>
  events
    .filter((event) => event.kind === 'rewind')
    .map(({ to, restores, source }) => ({ file: source.file, from: to, until: source.record, restores }))
