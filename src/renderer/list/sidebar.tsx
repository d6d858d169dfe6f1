import { CircleCheck, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { useSearch } from '../hooks/use-search'
import { words } from '../language'
import { isFiltered } from '../state/list'
import { useItems, useOverview, useView, view } from '../state/stores'
import { clearFilters } from '../state/view'
import { Button } from '../ui/button'
import { Empty, Loading } from '../ui/states'
import { FilterBar } from './filter-bar'
import { ListFooter } from './list-footer'
import { SearchBox } from './search-box'
import { TaskList } from './task-list'

function ListBody(): ReactNode {
  const items = useItems()
  const listed = useOverview((state) => state.activity.listed)
  const filtered = useView((state) => isFiltered(state.filters))
  const [top] = items

  if (!top && !listed) return <Loading lines={9} />
  if (!top) {
    const clear = <Button onClick={() => view.update(clearFilters)}>{words.command['clear-filters']}</Button>
    return <Empty icon={SearchX} title={words.list.noMatch} actions={clear} />
  }
  return (
    <>
      {listed && !filtered && top.type === 'group' && top.group !== 'stalled' && (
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
  return (
    <nav className="sidebar" aria-label={words.list.label}>
      <SearchBox />
      <FilterBar />
      <div className="list-body">
        <ListBody />
      </div>
      <ListFooter />
    </nav>
  )
}
