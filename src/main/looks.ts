import type { Action } from './events'

/** One program that only prints, with nothing that could start another. */
const PRINTS_ONLY = /^(?:cat|grep|head|ls|nl|rg|sed -n|tail) [^\n;&|()<>`]*$/

/** A read or a search. No note depends on what it printed. */
export const isLook = (action: Action): boolean =>
  action.type === 'read' || (action.type === 'command' && PRINTS_ONLY.test(action.command))
