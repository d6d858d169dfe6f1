import type { NoteFinding } from '../../../shared/note'

export type Result = NoteFinding | { type: 'confirmed' | 'unchecked'; message: string }

/** A note may give a path from another folder, or a file by its name alone. */
export const isSamePath = (one: string, other: string): boolean =>
  one === other || one.endsWith(`/${other}`) || other.endsWith(`/${one}`)
