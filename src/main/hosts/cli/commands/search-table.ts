import type { Hit } from '../../../../shared/archive'
import type { Found } from '../../../tasks'
import { age, cite, fitWidth, paint, table } from '../layout'
import { harmless } from '../output'
import { shortIds } from './list-table'

const SPEAKERS = { user: 'you', assistant: 'agent', tool: 'tool' } as const
const INDENT = '  '

function marked({ snippet, marks }: Hit, lead: string): string {
  const shown = fitWidth(snippet, lead.length)
  let [text, from] = ['', 0]
  for (const [start, end] of marks) {
    text += harmless(shown.slice(from, start)) + paint.bold(paint.yellow(harmless(shown.slice(start, end))))
    from = end
  }
  return paint.dim(lead) + text + harmless(shown.slice(from))
}

export function searchTable({ hits, tasks, every, more }: Found): string {
  if (hits.length === 0) return 'Nothing was found.'
  const ids = shortIds(every)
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
  const lines = hits.flatMap((hit, index) => {
    const place = hit.source.file === tasks[index]?.logFile ? cite(hit.source) : 'in another log'
    return [headings[index] ?? '', marked(hit, `${INDENT}${SPEAKERS[hit.speaker]}, ${place}: `)]
  })
  return [...lines, ...(more ? [paint.dim('More tasks match: add words, or raise --limit.')] : [])].join('\n')
}
