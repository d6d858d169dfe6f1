// The few elements that commands reach from outside React.
export const SEARCH_ID = 'search'
export const FIND_ID = 'find'
export const LIST_ID = 'task-list'
export const MAIN_ACTION_ID = 'main-action'
export const REMINDER_ID = 'copy-reminder'

/** The Lost tab offers one after any compaction, which a task's row does not tell. */
export const offersReminder = (): boolean => document.getElementById(REMINDER_ID) !== null

export const offersFind = (): boolean => document.getElementById(FIND_ID) !== null

export const focusSearch = (): void => document.getElementById(SEARCH_ID)?.focus()
export const focusFind = (): void => document.getElementById(FIND_ID)?.focus()
export const focusTab = (): void => document.querySelector<HTMLElement>('.tab-body .scroll-area')?.focus()
export const focusList = (): void => document.getElementById(LIST_ID)?.focus()

/** The button knows whether continuing or handing off is right for the task. */
export const pressMainAction = (): void => document.getElementById(MAIN_ACTION_ID)?.click()
