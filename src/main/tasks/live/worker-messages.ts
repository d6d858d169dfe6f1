import type { Answer, Update } from '../../../shared/api'

export type ToWorker =
  { type: 'call'; id: number; method: string; args: unknown[] } | { type: 'wake' } | { type: 'close' }

export type FromWorker = { type: 'answer'; id: number; answer: Answer } | { type: 'update'; update: Update }
