import type { SearchQuery } from '../../shared/archive'
import { toProblem } from '../../shared/problem'
import { api } from '../host'
import { AGE_MS } from '../state/filters'
import type { Results } from '../state/list'
import { view } from '../state/stores'
import { setResults, type View } from '../state/view'
import { attempt } from './feedback'

const MOST_HITS = 30

function queryOf({ query, speaker, filters: { agent, project, age } }: View): SearchQuery {
  return {
    words: query,
    typing: !/\s$/.test(query),
    agent: agent ?? undefined,
    project: project ?? undefined,
    since: age ? AGE_MS[age] : undefined,
    speaker: speaker ?? undefined,
    limit: MOST_HITS,
  }
}

async function resultsFor(query: SearchQuery): Promise<Results> {
  const found = await api.search(query).then(
    ({ hits, more }) => ({
      hits: hits.map((hit) => ({ ...hit, taskId: hit.keptAs ?? hit.taskId })),
      more,
      problem: null,
    }),
    (error: unknown) => ({ hits: [], more: false, problem: toProblem(error) }),
  )
  // Projects, branches and ids are in no conversation, and the archive may be off or leave a task out.
  const others = query.speaker || found.more ? [] : await api.searchTasks(query.words)
  return { ...found, query: query.words, others }
}

let wanted = false
let searching: Promise<unknown> | null = null

async function searchUntilCurrent(): Promise<void> {
  while (wanted) {
    wanted = false
    const results = view.get().query.trim() ? await resultsFor(queryOf(view.get())) : null
    view.update((state) => setResults(state, state.query.trim() ? results : null))
  }
}

/** Settles when the results are those for what is in the box. Keys typed during a search make one more search. */
export function search(): Promise<unknown> {
  wanted = true
  searching ??= attempt(searchUntilCurrent).finally(() => {
    searching = null
  })
  return searching
}
