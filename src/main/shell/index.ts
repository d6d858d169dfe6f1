// The one reader of command lines: what a line runs, reads and writes, and whether it is safe to repeat.
export { editsOf, movesTheTree, patchFolder } from './edits'
export { deliversWork, type GitCall, gitCalls, worktreesOf } from './git'
export { isCompound } from './line'
export { onlyPrints, onlyReads, printsWhole, readsOf, searches } from './reads'
export { changesNothing, type SafeCheck, safeCheck } from './safe-check'
export { sideEffectsOf, undoes } from './side-effects'
