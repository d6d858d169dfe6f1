// Which tests a check's arguments pick.
import type { Invocation } from '../../shell/checks'
import { TAKES_VALUE } from '../../shell/programs'

export interface Selection {
  /** Files, folders, packages or test ids. None means all. */
  targets: string[]
  /** Options that narrow the run or move it elsewhere, each with its value. */
  filters: string[]
  places: string[]
  /** Options that switch on tests which do not run without them. */
  extras: string[]
}

export const EVERYTHING: Selection = { targets: [], filters: [], places: [], extras: [] }

const FILTER =
  /^(?:-[ktgme]|-run|-skip|-short|-Dtest|-only-testing|-skip-testing|-pl|--(?:grep|example|tests?|filter|testNamePattern|test-name-pattern|testPathPatterns?|lf|last-failed|only-failures|onlyChanged|changed|lib|doc|ignore|exclude|deselect|shard|project|package|workspace)|-[pF])$/
const PLACE = /^(?:-C|--(?:prefix|dir|cwd|directory|manifest-path))$/
const EXTRA = /^(?:-tags|--features|--ignored)$/
const NOT_A_TARGET = /^(?:run|discover|\d+|\.|\.\/|\.\/\.\.\.)$/

export function selectionOf({ args, tool }: Invocation): Selection {
  const selection: Selection = { targets: [], filters: [], places: [], extras: [] }
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? ''
    if (arg.startsWith('-')) {
      if (arg === '--workspace' && tool.startsWith('cargo')) continue
      const option = TAKES_VALUE.has(arg) ? `${arg}=${args[++at]}` : arg
      const name = option.split(/[=:]/, 1)[0] ?? ''
      if (FILTER.test(name)) selection.filters.push(option)
      if (EXTRA.test(name)) selection.extras.push(option)
      if (PLACE.test(name)) selection.places.push(option)
    } else if (!NOT_A_TARGET.test(arg)) selection.targets.push(arg.replaceAll('\\', '/').replace(/^\.\/|\/$/g, ''))
  }
  // `go test` alone tests one package, where other runners take all there is.
  if (tool.startsWith('go:') && selection.targets.length === 0 && !args.includes('./...')) selection.targets.push('.')
  return selection
}
