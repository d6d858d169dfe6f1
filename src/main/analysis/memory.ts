// What a task depends on, and how much of it the model still holds, as one fold.
import { isAlarm } from '../../shared/facts'
import type { LineEdit } from '../../shared/note'
import type { TaskReport } from '../../shared/task'
import { compare, ranked, withAttached, withRestored } from './compaction/compare'
import { type Context, contextAfter, WHOLE_CONTEXT, withText } from './compaction/context'
import { type ContextSize, earlyWarning, foldContextSize, NO_CONTEXT_SIZE, pointsOf } from './compaction/context-size'
import { archive, compactionsOf, type History, NO_HISTORY, withFailure } from './compaction/history'
import { begin, foldLatest, type Latest } from './compaction/latest'
import { lostPins } from './compaction/pins'
import { foldReads, NO_READS, type Reads } from './compaction/rereads'
import { factsOf, type OpenFact } from './facts'
import { type Failures, foldFailures, NO_FAILURES, openFailures } from './failures'
import { foldLastError, type LastError } from './last-error'
import { liveTaskOf } from './live-task'
import { type Conversation, foldConversation, NO_CONVERSATION, type Passage } from './live-task/conversation'
import { foldSideEffects } from './side-effects'
import type { Step, StepOf } from './step'

export interface Memory {
  conversation: Conversation
  failures: Failures
  lastError: LastError | null
  effects: Passage[]
  context: Context
  reads: Reads
  size: ContextSize
  latest: Latest | null
  history: History
}

export const NO_MEMORY: Memory = {
  conversation: NO_CONVERSATION,
  failures: NO_FAILURES,
  lastError: null,
  effects: [],
  context: WHOLE_CONTEXT,
  reads: NO_READS,
  size: NO_CONTEXT_SIZE,
  latest: null,
  history: NO_HISTORY,
}

const openFacts = ({ conversation, failures, lastError, effects }: Memory): OpenFact[] =>
  factsOf(liveTaskOf(conversation), openFailures(failures), lastError, effects)

function afterCompaction(memory: Memory, step: StepOf<'compaction'>): Memory {
  const { conversation, effects, size, history, latest } = memory
  const facts = openFacts(memory)
  const context = contextAfter(step, memory.context, conversation, { failures: openFailures(memory.failures), effects })
  const verdicts = compare(facts, context, step.encrypted ?? false)
  return {
    ...memory,
    context,
    latest: begin(step, verdicts, earlyWarning(step, size), size.last?.tokens ?? null),
    history: archive(history, latest?.compaction, facts),
  }
}

/** Until the model's next step, notices are context that the agent attached again. Later, only a hook's or ours count. */
function afterNotice(memory: Memory, { text, origin, own }: StepOf<'notice'>): Memory {
  const { latest } = memory
  const isAttached = latest?.settling && !own
  if (!latest || origin === 'rewound' || !(isAttached || own || origin === 'hook')) return memory
  const compaction = isAttached
    ? withAttached(latest.compaction, text, origin === 'context')
    : withRestored(latest.compaction, text)
  if (isAttached || own)
    return { ...memory, context: withText(memory.context, text), latest: { ...latest, compaction } }
  // Other hooks can speak after every call, so their text is not kept.
  return compaction === latest.compaction ? memory : { ...memory, latest: { ...latest, compaction } }
}

function withCompactions(memory: Memory, step: Step): Memory {
  if (step.kind === 'compaction') return afterCompaction(memory, step)
  if (step.kind === 'compaction-failed') return { ...memory, history: withFailure(memory.history, step) }
  if (step.kind === 'notice') return afterNotice(memory, step)
  const latest = memory.latest && foldLatest(memory.latest, step, memory.reads)
  return latest === memory.latest ? memory : { ...memory, latest }
}

export function foldMemory(before: Memory, step: Step): Memory {
  const memory = withCompactions(before, step)
  const conversation = foldConversation(memory.conversation, step)
  const failures = foldFailures(memory.failures, step)
  const lastError = foldLastError(memory.lastError, step)
  const effects = foldSideEffects(memory.effects, step)
  const reads = foldReads(memory.reads, step)
  const size = foldContextSize(memory.size, step)
  const same =
    conversation === memory.conversation &&
    failures === memory.failures &&
    lastError === memory.lastError &&
    effects === memory.effects &&
    reads === memory.reads &&
    size === memory.size
  const { context, latest, history } = memory
  return same ? memory : { conversation, failures, lastError, effects, context, reads, size, latest, history }
}

type MemoryView = Pick<TaskReport, 'facts' | 'compactions' | 'failedCompactions' | 'context'> & { lostCount: number }

/** `edits` are the person's edits to the task's note. */
export function viewMemory(memory: Memory, edits: LineEdit[] = []): MemoryView {
  const facts = openFacts(memory)
  const compactions = compactionsOf(memory.history, memory.latest?.compaction, facts)
  const last = compactions.pop()
  const lost = last ? ranked([...lostPins(memory, edits), ...last.lost]) : []
  const open = new Set(lost.flatMap(({ id, state }) => (state === 'open' ? id : [])))
  return {
    facts: facts.map((fact) => ({ ...fact, lost: open.has(fact.id) })),
    compactions: last ? [...compactions, { ...last, lost }] : [],
    failedCompactions: memory.history.failed,
    context: pointsOf(memory.size),
    lostCount: lost.filter(isAlarm).length,
  }
}
