import { checksOf } from '../../shell/checks'
import { type Command, readLine, textsOf, typed } from '../../shell/line'
import { isAbsolute } from '../../shell/paths'
import { readCommandLine } from './checks-in-line'

function moveBetween(from: string, to: string): string {
  const below = to.startsWith(`${from}/`) && from !== '' ? to.slice(from.length + 1) : null
  const path =
    below ?? (from === '' || isAbsolute(to) ? to : `${from.replace(/[^/]+/g, '..')}/${to}`.replace(/\/$/, ''))
  return `cd ${/[\s()&;']/.test(path) ? `"${path}"` : path}`
}

/** A line's checks and the folders that they ran in, to be shown. It says nothing of whether they are safe to run. */
export function checkText(command: string): string {
  const { checks, scripts } = readCommandLine(command)
  const isShown = ({ words }: Command): boolean =>
    checks.length > 0 ? checksOf(textsOf(words)).length > 0 : scripts.includes(textsOf(words).join(' '))
  const parts: string[] = []
  let folder = ''
  for (const each of readLine(command).commands.filter((each) => !each.isSubstituted && isShown(each))) {
    if (each.folder.path !== folder) parts.push(moveBetween(folder, each.folder.path))
    folder = each.folder.path
    const text = typed([...each.prefix, ...each.words])
    if (parts.at(-1) !== text) parts.push(text)
  }
  return parts.join(' && ') || command
}
