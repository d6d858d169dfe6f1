import type { LeftOutReason, Patch } from '../../../shared/patch'
import { ProblemError } from '../../../shared/problem'
import { distinctSecrets, type MaskedSecret, maskDiff, maskSecrets, secretsIn } from '../../secrets'
import { inBatches, LARGEST_FILE } from '../contents'
import type { FileChange } from '../file-change'
import { shownPath } from '../find-repository'
import { withDeadline } from '../git'
import { type Checkout, filtersOf, namesOf } from '../repository'
import { findChanges, pathOf, type WorkspaceInput } from '../task-changes'
import {
  binaryPart,
  blobId,
  type Committed,
  headerOf,
  isPrintable,
  newTextPart,
  renamePart,
  type Saved,
} from './format'
import { committedFiles, gitParts, savedFile, sizeOnDisk } from './sources'

const DEADLINE_MS = 60_000
const LARGEST_PATCH = 32 * 2 ** 20
/** A shorter secret may be an ordinary word elsewhere in its file. */
const TELLING_LENGTH = 16

interface Sources {
  checkout: Checkout
  /** Any id of the repository. */
  head: string
  committed: Map<string, Committed>
  fromGit: Map<string, Buffer>
}

type Part = { text: string; masked: MaskedSecret[] } | LeftOutReason

/** Masking keeps a part whole only on the lines that it adds, since git must find the others as they are. */
function maskedPart(part: string, after: Saved | null): Part {
  const text = maskDiff(part)
  const lines = text.split('\n')
  const breaks = part.split('\n').some((line, at) => line !== lines[at] && !/^(?:\+(?!\+\+ )|@@ )/.test(line))
  // A hunk can show a piece of a secret without what marks it as one, such as the middle of a private key.
  const pieces = secretsIn(after?.bytes.toString() ?? '').flatMap((secret) => secret.split(/\r?\n/))
  if (breaks || pieces.some((piece) => piece.length >= TELLING_LENGTH && text.includes(piece))) return 'secret'
  return { text, masked: text === part ? [] : maskSecrets(after?.bytes.toString() ?? '').masked }
}

function partFor(path: string, after: Saved | null, { committed, fromGit, head }: Sources): Part {
  const before = committed.get(path)
  if (!before && !after) return { text: '', masked: [] }
  if (!before && after && isPrintable(after.bytes)) return maskedPart(newTextPart(path, after), after)
  const diff = fromGit.get(headerOf(path))
  const isText = diff && isPrintable(diff) && !diff.includes('\nBinary files ')
  // Git takes a file for deleted once it is out of the index.
  if (isText && (!after || !diff.includes('\ndeleted file mode ') || diff.includes('\nnew file mode ')))
    return maskedPart(diff.toString(), after)
  // Without its zero bytes, UTF-16 reads as text too.
  if (after && secretsIn(after.bytes.toString().replaceAll('\0', '')).length > 0) return 'secret'
  return { text: binaryPart(path, before, after, head), masked: [] }
}

/** A file that was moved and changed is deleted and added. Either both halves are in the patch, or neither. */
async function partOf({ path, renamedFrom }: FileChange, sources: Sources, taken: Set<string>): Promise<Part> {
  const read = (name: string): Promise<Saved | null> => savedFile(`${sources.checkout.folder}/${name}`)
  const after = await read(path)
  const isVacated = renamedFrom && !taken.has(renamedFrom) && !(await read(renamedFrom))
  const origin = isVacated ? sources.committed.get(renamedFrom) : undefined
  if (!renamedFrom || !origin) return partFor(path, after, sources)
  if (after?.mode === origin.mode && blobId(after.bytes, origin.id) === origin.id && !sources.committed.has(path))
    return { text: renamePart(renamedFrom, path), masked: [] }
  const [gone, come] = [partFor(renamedFrom, null, sources), partFor(path, after, sources)]
  if (typeof gone === 'string') return gone
  return typeof come === 'string' ? come : { text: gone.text + come.text, masked: come.masked }
}

/** Null for a change that belongs in the patch. */
function whyNotOwn({ change, checkout }: FileChange, workspace: Checkout): LeftOutReason | null {
  if (checkout.folder !== workspace.folder) return 'other-repository'
  if (change.verdict === 'unclaimed' || change.verdict === 'committed') return 'not-own'
  if (change.ignored) return 'ignored'
  return change.verdict === 'altered' ? 'altered' : null
}

/** The task's own uncommitted changes, for `git apply` at the repository's root, with their secrets masked. */
export function patchOf(input: WorkspaceInput): Promise<Patch> {
  const make = async (signal: AbortSignal): Promise<Patch> => {
    const { workspace, main, fileChanges, unplaced } = await findChanges(input, signal)
    const { checkout } = workspace
    if (checkout instanceof ProblemError) throw checkout
    const leftOut: Patch['leftOut'] = []
    const keeps = (fileChange: FileChange, reason: LeftOutReason | null): boolean => {
      if (reason) leftOut.push({ path: pathOf(workspace, fileChange), reason })
      return !reason
    }
    const isUncommitted = ({ sides, path, checkout: { folder } }: FileChange): boolean =>
      sides?.from === 'working-tree' || (folder === checkout.folder && Boolean(main?.status.entries.has(path)))
    const own = fileChanges
      .filter(isUncommitted)
      .filter((fileChange) => keeps(fileChange, whyNotOwn(fileChange, checkout)))
    for (const path of main?.unlisted ?? [])
      leftOut.push({ path: shownPath(workspace, checkout.folder, path), reason: 'not-own' })
    for (const { file } of unplaced) leftOut.push({ path: file.path, reason: 'other-repository' })

    const paths = own.flatMap(namesOf)
    const head = main?.status.head
    const [filtered, committed, sizes] = await Promise.all([
      filtersOf(checkout, paths),
      committedFiles(checkout, head ? paths : []),
      inBatches(own, 32, ({ path }) => sizeOnDisk(`${checkout.folder}/${path}`)),
    ])
    let room = LARGEST_PATCH
    const wanted = own.filter((fileChange, at) => {
      const names = namesOf(fileChange)
      if (names.some((name) => filtered.has(name))) return keeps(fileChange, 'filtered')
      const size = Math.max(sizes[at] ?? 0, ...names.map((name) => committed.get(name)?.size ?? 0))
      if (size > Math.min(LARGEST_FILE, room)) return keeps(fileChange, 'too-large')
      room -= size
      return true
    })

    const fromGit = await gitParts(
      checkout,
      [...new Set(wanted.flatMap(namesOf))].filter((path) => committed.has(path)),
    )
    const sources = { checkout, head: head ?? '0'.repeat(40), committed, fromGit }
    const taken = new Set(wanted.map(({ path }) => path))
    const made = await inBatches(wanted, 8, async (fileChange) => {
      const part = await partOf(fileChange, sources, taken).catch((): Part => 'unreadable')
      if (typeof part !== 'string') return [part]
      keeps(fileChange, part)
      return []
    })
    const parts = made.flat()
    return {
      text: parts.map(({ text }) => text).join(''),
      masked: distinctSecrets(parts.flatMap(({ masked }) => masked)),
      leftOut,
    }
  }
  return withDeadline(input.folder ?? '', make, DEADLINE_MS)
}
