import type { Source } from '../../shared/source'
import type { SessionInfo } from '../model/events'
import { distinctSecrets, type MaskedSecret } from '../secrets'
import type { Step } from './step'
import { oneLine } from './text'
import { foldUnknownRecords, NO_UNKNOWN_RECORDS, type UnknownRecords } from './unknown-records'

/** What a log is about, and when it was worked on. */
export interface Identity {
  session: SessionInfo
  /** The start of the first request, for a session with no title. */
  opening: string | null
  startedAt: number | null
  activeAt: number | null
  /** The task whose handoff note this session was last given. */
  tookOver: { taskId: string; at: number | null } | null
  skipped: { reason: string; count: number; first: Source }[]
  unknown: UnknownRecords
  /** The number of the last record that made a step. */
  records: number
  /** The latest secrets that were masked, and where. */
  masked: { secret: MaskedSecret; source: Source }[]
}

export const NO_IDENTITY: Identity = {
  session: {},
  opening: null,
  startedAt: null,
  activeAt: null,
  tookOver: null,
  skipped: [],
  unknown: NO_UNKNOWN_RECORDS,
  records: 0,
  masked: [],
}

const OPENING_LENGTH = 500
const MAX_MASKED = 200
const MAX_SKIP_REASONS = 20

function mergeSession(known: SessionInfo, info: SessionInfo): SessionInfo {
  // What was known of the repository does not hold in another folder.
  const { branch, head }: SessionInfo = info.moved && info.workspace !== known.workspace ? {} : known
  return {
    sessionId: info.sessionId || known.sessionId,
    parentId: info.parentId || known.parentId,
    workspace: info.moved ? info.workspace || known.workspace : known.workspace || info.workspace,
    title: info.title || known.title,
    name: info.name || known.name,
    branch: info.branch || branch,
    head: info.head || head,
    version: info.version || known.version,
    model: info.model || known.model,
    provider: info.provider || known.provider,
    lineage: info.lineage || known.lineage,
    cameFrom: info.cameFrom || known.cameFrom,
    pullRequest: info.pullRequest || known.pullRequest,
    hints: info.hints ? { ...known.hints, ...info.hints } : known.hints,
  } satisfies Record<Exclude<keyof SessionInfo, 'moved'>, unknown>
}

function countSkip(skipped: Identity['skipped'], reason: string, source: Source): Identity['skipped'] {
  if (skipped.some((each) => each.reason === reason)) {
    return skipped.map((each) => (each.reason === reason ? { ...each, count: each.count + 1 } : each))
  }
  if (skipped.length >= MAX_SKIP_REASONS && reason !== 'other') return countSkip(skipped, 'other', source)
  return [...skipped, { reason, count: 1, first: source }]
}

function opened(identity: Identity, text: string | undefined): Identity {
  return identity.opening || !text ? identity : { ...identity, opening: oneLine(text, OPENING_LENGTH) }
}

function foldStep(identity: Identity, step: Step): Identity {
  switch (step.kind) {
    case 'session':
      return { ...identity, session: mergeSession(identity.session, step.info) }
    case 'skipped':
      return { ...identity, skipped: countSkip(identity.skipped, step.reason, step.source) }
    case 'unknown':
      return { ...identity, unknown: foldUnknownRecords(identity.unknown, step) }
    case 'prompt':
      return opened(identity, step.text || step.attachments?.join(', '))
    case 'plan':
      return opened(identity, step.text.replace(/^#+ /, ''))
    case 'notice':
      if (step.own?.type !== 'handoff') return step.origin === 'goal' ? opened(identity, step.text) : identity
      return { ...opened(identity, step.own.quotes[0]?.text), tookOver: { taskId: step.own.taskId, at: step.at } }
    default:
      return identity
  }
}

function foldMasked(identity: Identity, { masked, source }: Step): Identity {
  if (!masked) return identity
  const added = distinctSecrets(masked).map((secret) => ({ secret, source }))
  return { ...identity, masked: [...identity.masked, ...added].slice(-MAX_MASKED) }
}

/** Takes a batch, because nearly every step moves the clock. */
export function foldIdentity(before: Identity, steps: Step[]): Identity {
  let { startedAt, activeAt, records } = before
  for (const { at, source } of steps) {
    records = Math.max(records, source.record)
    if (at === null) continue
    startedAt ??= at
    activeAt = Math.max(activeAt ?? at, at)
  }
  const identity = steps.reduce(foldMasked, steps.reduce(foldStep, before))
  return activeAt === before.activeAt && records === before.records
    ? identity
    : { ...identity, startedAt, activeAt, records }
}
