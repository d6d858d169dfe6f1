/** Whether a path is a folder or lies in it. Both are as one log spells them. */
export const isWithin = (folder: string, path: string): boolean =>
  path.startsWith(folder) && (/^(?:[\\/]|$)/.test(path.slice(folder.length)) || /[\\/]$/.test(folder))
