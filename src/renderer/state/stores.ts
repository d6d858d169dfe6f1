import { useSyncExternalStore } from 'react'
import type { Unsubscribe } from '../../shared/api'
import type { Task } from '../../shared/task'
import { type ListItem, listItems } from './list'
import { NO_OVERVIEW, type Overview } from './overview'
import { createStore, type Store, useStore } from './store'
import { FIRST_VIEW, type OpenDialog, type View } from './view'

export const overview: Store<Overview> = createStore(NO_OVERVIEW)
export const view: Store<View> = createStore(FIRST_VIEW)

export const useOverview = <Part>(select: (state: Overview) => Part): Part => useStore(overview, select)
export const useView = <Part>(select: (state: View) => Part): Part => useStore(view, select)

export const changeView = (change: Partial<View>): void => view.update((state) => ({ ...state, ...change }))
export const openDialog = (dialog: OpenDialog): void => changeView({ dialog })
export const closeDialog = (): void => changeView({ dialog: null })

export function subscribeToBoth(listener: () => void): Unsubscribe {
  const ends = [overview.subscribe(listener), view.subscribe(listener)]
  return () => {
    for (const end of ends) end()
  }
}

let listed: { inputs: unknown[]; items: ListItem[] } | null = null

/** The list as it is shown. It is worked out again only when one of its inputs has changed. */
export function currentItems(): ListItem[] {
  const { tasks, settings } = overview.get()
  const { filters, folds, results } = view.get()
  const inputs = [tasks, settings.groupBy, filters, folds, results]
  if (!listed || listed.inputs.some((input, index) => input !== inputs[index])) {
    listed = { inputs, items: listItems(tasks, { filters, folds, results }, settings.groupBy, Date.now()) }
  }
  return listed.items
}

export function selectedTask(): Task | null {
  const { selected } = view.get()
  return (selected !== null && overview.get().tasks.get(selected)) || null
}

export const useItems = (): ListItem[] => useSyncExternalStore(subscribeToBoth, currentItems)
export const useSelectedTask = (): Task | null => useSyncExternalStore(subscribeToBoth, selectedTask)
