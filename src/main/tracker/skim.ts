import type { Log } from '../agents/agent'
import { isWorthSaving, type Library } from './library'
import { type Analysis, analyseLog } from './reading/analysis'
import { glanceOf } from './reading/glance'
import { notePass } from './reading/note-pass'

/** Below this, too little is saved to be worth reading the log again when more than a note is asked for. */
const WORTH_SKIMMING_BYTES = 32 * 1024 * 1024

/** What a note needs of a long log that has never been analysed. Null for any other, and for one that cannot be read. */
export async function skim(library: Library, log: Log): Promise<Analysis | null> {
  const { index } = library
  if (log.size < WORTH_SKIMMING_BYTES || index.has('histories', log.key)) return null
  const earlier = index.get('skims', log.key)
  const analysis =
    earlier?.stamp === log.stamp ? earlier : await analyseLog(log, null, earlier, notePass).catch(() => null)
  if (!analysis) return null
  if (isWorthSaving(analysis, earlier)) index.put('skims', log.key, analysis)
  library.remember(log, glanceOf(analysis, { deferred: analysis.deferred }))
  return analysis
}
