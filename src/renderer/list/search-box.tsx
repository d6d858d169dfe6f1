import { Search, X } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import { focusList, SEARCH_ID } from '../actions/focus'
import { search } from '../actions/search'
import { words } from '../language'
import { taskIds } from '../state/list'
import { changeView, currentItems, openDialog, useView, view } from '../state/stores'
import { select } from '../state/view'
import { IconButton } from '../ui/button'
import { Keys } from '../ui/text'

async function goToFirstMatch(): Promise<void> {
  await search()
  const [first] = taskIds(currentItems())
  if (first === undefined) return
  view.update((state) => select(state, first))
  focusList()
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.nativeEvent.isComposing) return
  if (event.key === 'Enter' || event.key === 'ArrowDown') void goToFirstMatch()
  else if (event.key === 'Escape' && view.get().query) changeView({ query: '' })
  else if (event.key === 'Escape') focusList()
}

export function SearchBox(): ReactNode {
  const query = useView((state) => state.query)
  return (
    <search className="search-box">
      <Search />
      <input
        id={SEARCH_ID}
        type="search"
        autoComplete="off"
        spellCheck={false}
        aria-label={words.command.search}
        title={words.list.searchHelp}
        placeholder={words.list.search}
        value={query}
        onChange={(event) => changeView({ query: event.target.value })}
        onKeyDown={onKeyDown}
      />
      {query ? (
        <IconButton icon={X} label={words.list.clearSearch} onClick={() => changeView({ query: '' })} />
      ) : (
        <button
          type="button"
          tabIndex={-1}
          title={words.command.palette}
          onClick={() => openDialog({ type: 'palette' })}
        >
          <Keys shortcut="mod+k" />
        </button>
      )}
    </search>
  )
}
