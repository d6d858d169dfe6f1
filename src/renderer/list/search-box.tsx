import { Search, X } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import { focusList, SEARCH_ID } from '../actions/focus'
import { search } from '../actions/search'
import { words } from '../language'
import { taskItems } from '../state/list'
import { changeView, currentItems, openDialog, useView, view } from '../state/stores'
import { moveTo, openItem } from '../state/view'
import { IconButton } from '../ui/button'
import { Keys } from '../ui/text'

async function goToFirstMatch(go: typeof moveTo): Promise<void> {
  const { query, results } = view.get()
  if (results?.query !== query) await search()
  const [first] = taskItems(currentItems())
  if (first === undefined) return
  view.update((state) => go(state, first))
  focusList()
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.nativeEvent.isComposing) return
  if (event.key === 'Enter') void goToFirstMatch(openItem)
  else if (event.key === 'ArrowDown') void goToFirstMatch(moveTo)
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
        onFocus={(event) => event.target.select()}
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
