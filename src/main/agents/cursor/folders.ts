// Cursor's own folder: transcripts by project, and the command's stores.
import { basename, join } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { listFolder, mayBeFolder } from '../../log-io/files'
import { STORE_NAME } from './command-store'
import type { Transcript } from './transcript'

type Report = (problem: Problem) => void

const EXTENSION = '.jsonl'

const foldersIn = (folder: string, report?: Report): string[] =>
  listFolder(folder, report).flatMap((entry) => (mayBeFolder(entry) ? join(folder, entry.name) : []))

export const transcriptFolders = (root: string, report?: Report): string[] =>
  foldersIn(join(root, 'projects'), report).map((project) => join(project, 'agent-transcripts'))

/** Each is `ID.jsonl`, at the top or in a folder named `ID`, which may also hold `subagents`. */
function transcriptsUnder(folder: string, slug: string, report: Report | undefined, owner?: string): Transcript[] {
  const parentId = basename(folder) === 'subagents' ? owner : undefined
  return listFolder(folder, report).flatMap((entry): Transcript[] => {
    const { name } = entry
    const path = join(folder, name)
    if (name.endsWith(EXTENSION)) return [{ file: path, sessionId: basename(name, EXTENSION), parentId, slug }]
    const leadsOn = mayBeFolder(entry) && (!owner || (!parentId && name === 'subagents'))
    return leadsOn ? transcriptsUnder(path, slug, report, owner ?? name) : []
  })
}

export const transcriptsIn = (root: string, report?: Report): Transcript[] =>
  transcriptFolders(root, report).flatMap((folder) => transcriptsUnder(folder, basename(join(folder, '..')), report))

/** Sessions that an editor ran through the Agent Client Protocol are not filed by workspace. */
export const storesIn = (root: string, report?: Report): string[] =>
  [...foldersIn(join(root, 'chats'), report), join(root, 'acp-sessions')]
    .flatMap((folder) => foldersIn(folder, report))
    .filter((folder) => listFolder(folder, report).some(({ name }) => name === STORE_NAME))
    .map((folder) => join(folder, STORE_NAME))
