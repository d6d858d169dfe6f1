import { useEffect } from 'react'
import { search } from '../actions/search'
import { useOverview, useView } from '../state/stores'

/** Keeps the results in step with the search box and the filters, and with tasks that arrive or are read later. */
export function useSearch(): void {
  const query = useView((state) => state.query)
  const speaker = useView((state) => state.speaker)
  const filters = useView((state) => state.filters)
  const settings = useOverview((state) => state.settings)
  const searchable = useOverview(
    ({ tasks, activity }) => `${tasks.size} ${activity.analysing === null} ${activity.archive.filling === null}`,
  )

  // biome-ignore lint/correctness/useExhaustiveDependencies: each is a reason to search again
  useEffect(() => void search(), [query, speaker, filters, settings, searchable])
}
