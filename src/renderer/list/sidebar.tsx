import { CircleCheck, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { useSearch } from '../hooks/use-search'
import { words } from '../language'
import type { ListItem } from '../state/list'
import { countStalled } from '../state/overview'
import { useItems, useOverview, useView, view } from '../state/stores'
import { clearFilters, isFiltered } from '../state/view'
import { Button } from '../ui/button'
import { Empty, Loading } from '../ui/states'
import { FilterBar } from './filter-bar'
import { Glance } from './glance'
import { ListFooter } from './list-footer'
import { ResultsBar } from './results-bar'
import { SearchBox } from './search-box'
import { TaskList } from './task-list'

function ListBody({ items }: { items: ListItem[] }): ReactNode {
  const listed = useOverview((state) => state.activity.listed)
  const filtered = useView(isFiltered)
  const noneStalled = useOverview((state) => countStalled(state.tasks) === 0)
  const [top] = items

  if (!top && !listed) return <Loading lines={9} />
  if (!top) {
    const clear = <Button onClick={() => view.update(clearFilters)}>{words.command['clear-filters']}</Button>
    return <Empty icon={SearchX} title={words.list.noMatch} actions={clear} />
  }
  return (
    <>
      {listed && !filtered && noneStalled && (
        <p className="all-clear" data-tone="good">
          <CircleCheck />
          {words.list.noneStalled}
        </p>
      )}
      <TaskList items={items} />
    </>
  )
}

export function Sidebar(): ReactNode {
  useSearch()
  const items = useItems()
  const results = useView((state) => state.results)
  const listed = useOverview((state) => state.activity.listed)
  return (
    <nav className="sidebar" aria-label={words.list.label}>
      <SearchBox />
      <FilterBar />
      <div className="list-body">
        {results ? <ResultsBar results={results} count={items.length} /> : listed && <Glance />}
        <ListBody items={items} />
      </div>
      <ListFooter />
    </nav>
  )
}
