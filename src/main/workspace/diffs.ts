import { createTwoFilesPatch, FILE_HEADERS_ONLY, structuredPatch } from 'diff'
import { ProblemError } from '../../shared/problem'
import type { FileDiff } from '../../shared/work'
import type { EditedFile } from '../analysis/edits'
import { maskDiff, withoutTags } from '../secrets'
import type { FileChange } from './file-change'
import { gitText, withDeadline } from './git'
import { filesInLog } from './removed-folders'
import { namesOf } from './repository'
import { findChanges, pathOf, type WorkspaceInput } from './task-changes'

const LONGEST_DIFF = 400_000
const DIFF_TIME_MS = 2000
const PLAIN = ['--no-ext-diff', '--no-textconv', '--no-color', '--src-prefix=a/', '--dst-prefix=b/', '--unified=3']

/** `git diff` against HEAD. Taking a staged file as new too spares us a HEAD, which a young repository lacks. */
function treePatch(fileChange: FileChange): Promise<string> {
  const { checkout, change, untracked, path } = fileChange
  const args =
    untracked || change.kind === 'added'
      ? ['diff', '--no-index', ...PLAIN, '--', '/dev/null', path === '-' ? './-' : path]
      : [
          'diff-index',
          '--patch',
          '--find-renames',
          '--ignore-submodules=dirty',
          ...PLAIN,
          'HEAD',
          '--',
          ...namesOf(fileChange),
        ]
  return gitText(checkout, args, { accept: [1] })
}

function asDiff(path: string, unmasked: string, from: FileDiff['from'], partial = false): FileDiff {
  const patch = maskDiff(withoutTags(unmasked))
  const binary = /^Binary files .* differ$/m.test(patch)
  const tooLong = patch.length > LONGEST_DIFF
  const shown = tooLong ? patch.slice(0, patch.lastIndexOf('\n', LONGEST_DIFF) + 1) : patch
  return { path, patch: binary ? '' : shown, from, binary, truncated: tooLong || partial }
}

const withLineEnd = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`)

/** The agent's latest edits as it recorded them. Line numbers count from the start of each hunk. */
function logDiff(path: string, { edits }: EditedFile): FileDiff {
  const hunks = edits
    .flatMap((edit) => edit.hunks)
    .flatMap(({ before, after }) => structuredPatch('', '', withLineEnd(before), withLineEnd(after)).hunks)
  const body = hunks.map(({ oldStart, oldLines, newStart, newLines, lines }) => {
    const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`
    return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${lines.join('\n')}\n`
  })
  const patch = body.length > 0 ? `--- a/${path}\n+++ b/${path}\n${body.join('')}` : ''
  return asDiff(
    path,
    patch,
    'log',
    edits.some((edit) => edit.partial),
  )
}

async function changeDiff(path: string, fileChange: FileChange): Promise<FileDiff> {
  const { sides, file, renamedFrom, untracked } = fileChange
  if (!sides) return file ? logDiff(path, file) : asDiff(path, '', 'working-tree')
  const { before, after, from } = sides
  // Git would show a move that is not staged as one file deleted and another added.
  if (from === 'working-tree' && !(renamedFrom && untracked)) return asDiff(path, await treePatch(fileChange), from)
  if (before?.text === null || after?.text === null) return { path, patch: '', from, binary: true, truncated: false }
  const names = [
    before ? `a/${renamedFrom ?? fileChange.path}` : '/dev/null',
    after ? `b/${fileChange.path}` : '/dev/null',
  ] as const
  const options = { context: 3, timeout: DIFF_TIME_MS, headerOptions: FILE_HEADERS_ONLY }
  const patch = createTwoFilesPatch(...names, before?.text ?? '', after?.text ?? '', undefined, undefined, options)
  return asDiff(path, patch ?? '', from, patch === undefined)
}

/** The diff of one of the task's changes. Any other path is refused. */
export async function diffOf(input: WorkspaceInput, path: string): Promise<FileDiff> {
  const edited = filesInLog(input.folder, input.work).find((file) => file.path === path)
  const diff = await withDeadline(input.folder ?? path, async (signal) => {
    const { workspace, fileChanges, unplaced } = await findChanges(input, signal)
    const fileChange = fileChanges.find((each) => pathOf(workspace, each) === path)
    const file = unplaced.find((each) => each.file.path === path)?.file
    return fileChange ? changeDiff(path, fileChange) : file && logDiff(path, file)
  }).catch((error: unknown) => {
    if (!edited) throw error
  })
  if (diff) return diff
  if (edited) return logDiff(path, edited)
  throw new ProblemError('bad-request', path, 'not among the changes of this task')
}
