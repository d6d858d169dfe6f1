import type { Hit, SearchQuery } from '../../../../shared/archive'
import type { Task } from '../../../../shared/task'
import { age, cite, fitWidth, paint, table } from '../layout'
import { harmless, print, printJson, warn } from '../output'
import { withProgress } from '../progress'
import { runOnTasks } from '../run-on-tasks'
import { shortIds } from './list-table'

const SPEAKERS = { user: 'you', assistant: 'agent', tool: 'tool' } as const
const INDENT = '  '

/** What a narrow terminal loses is the text around the first mark. */
function marked({ snippet, marks }: Hit, lead: string): string {
  const shown = fitWidth(snippet, lead.length)
  let [text, from] = ['', 0]
  for (const [start, end] of marks) {
    text += harmless(shown.slice(from, start)) + paint.bold(paint.yellow(harmless(shown.slice(start, end))))
    from = end
  }
  return paint.dim(lead) + text + harmless(shown.slice(from))
}

function forPeople(hits: Hit[], tasks: Task[], ids: Map<string, string>): string[] {
  const now = Date.now()
  const headings = table(
    tasks.map(({ id, updatedAt, agent, project, title, archived }, index) => [
      [hits[index]?.keptAs ?? ids.get(id) ?? id, paint.cyan],
      age(updatedAt, now),
      agent,
      project?.name ?? '',
      title,
      [archived || hits[index]?.keptAs ? 'from the archive' : '', paint.magenta],
    ]),
    4,
  )
  return hits.flatMap((hit, index) => {
    const place = hit.source.file === tasks[index]?.logFile ? cite(hit.source) : 'in another log'
    return [headings[index] ?? '', marked(hit, `${INDENT}${SPEAKERS[hit.speaker]}, ${place}: `)]
  })
}

/** The shell has taken the quotes off an argument, so one with spaces among several was meant as a phrase. */
const typed = (words: string[]): string =>
  words.map((word) => (words.length > 1 && /^[^"]*\s[^"]*$/.test(word) ? `"${word}"` : word)).join(' ')

export function search(
  words: string[],
  { json, ...options }: Omit<SearchQuery, 'words'> & { json?: boolean },
): Promise<void> {
  return runOnTasks(async (tasks) => {
    const found = await withProgress((onProgress) => tasks.search({ ...options, words: typed(words) }, { onProgress }))
    const { hits, more, problem } = found
    if (json) printJson({ hits, more })
    else if (hits.length === 0) print('Nothing was found.')
    else {
      const lines = forPeople(hits, found.tasks, shortIds((await tasks.list({ all: true })).every))
      print([...lines, ...(more ? [paint.dim('More tasks match: add words, or raise --limit.')] : [])].join('\n'))
    }
    if (problem) warn(`${problem.message}. The latest messages were not searched.`)
    if (!(await tasks.archiveSummary()).archive)
      warn('The archive is off, so only what it already held was searched. "carryover archive --on" fills it.')
  })
}
