// What tells one row of the list from another, as one fold that is light enough to run on every log's tail.
import type { Step } from '../step'
import { type Checks, foldChecks, NO_CHECKS } from './checks'
import { type Files, foldFiles, NO_FILES } from './files'
import { foldLeaving, type Leaving, NOT_LEAVING } from './leaving'
import { afterBareDelivery, foldRequests, NO_REQUESTS, type Requests } from './requests'

export interface Outline {
  requests: Requests
  files: Files
  checks: Checks
  leaving: Leaving
}

export const NO_OUTLINE: Outline = { requests: NO_REQUESTS, files: NO_FILES, checks: NO_CHECKS, leaving: NOT_LEAVING }

/** Takes a batch, because most steps change one part at most. */
export function foldOutline(before: Outline, steps: Step[]): Outline {
  let { requests, files, checks, leaving } = before
  for (const step of steps) {
    const { delivered } = files
    requests = foldRequests(requests, step)
    files = foldFiles(files, step)
    checks = foldChecks(checks, step, files.editedIn !== null)
    leaving = foldLeaving(leaving, step)
    if (files.delivered !== delivered && files.editedIn !== step.turn) requests = afterBareDelivery(requests, step.turn)
  }
  return { requests, files, checks, leaving }
}
