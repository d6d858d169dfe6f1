import type { SearchQuery } from '../../../../shared/archive'
import { print, printJson, warn } from '../output'
import { withProgress } from '../progress'
import { runOnTasks } from '../run-on-tasks'

/** The shell has taken the quotes off an argument, so one with spaces among several was meant as a phrase. */
const typed = (words: string[]): string =>
  words.map((word) => (words.length > 1 && /^[^"]*\s[^"]*$/.test(word) ? `"${word}"` : word)).join(' ')

export function search(
  words: string[],
  { json, ...options }: Omit<SearchQuery, 'words'> & { json?: boolean },
): Promise<void> {
  return runOnTasks(async (tasks) => {
    const found = await withProgress((onProgress) => tasks.search({ ...options, words: typed(words) }, { onProgress }))
    if (json) printJson({ hits: found.hits, more: found.more })
    else print((await import('./search-table')).searchTable(found))
    if (found.caveat) warn(found.caveat)
  })
}
