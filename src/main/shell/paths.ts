// Paths in a command line are text: the line may have run on another system.

/** Also true of what begins with `~` or a variable, which no earlier `cd` changes. */
export const isAbsolute = (path: string): boolean => /^(?:[/\\~$]|[A-Za-z]:)/.test(path)

/** `path` as seen from where `folder` is seen, with forward slashes. Empty for that place itself. */
export function enter(folder: string, path: string): string {
  const joined = isAbsolute(path) || folder === '' ? path : `${folder}/${path}`
  const parts: string[] = []
  for (const part of joined.split(/[/\\]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop()
    else if (part !== '.' && part !== '') parts.push(part)
  }
  return (joined.startsWith('\\\\') ? '//' : /^[/\\]/.test(joined) ? '/' : '') + parts.join('/')
}

export const baseName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
