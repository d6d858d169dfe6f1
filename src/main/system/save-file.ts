// Writing over a file of the person's, so that a write that fails leaves it as it was.
import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { basename, dirname, isAbsolute, join, sep } from 'node:path'
import { errorCode } from '../../shared/problem'

/** Stands for something that a process holds open, which a new file of the same name would not be. */
const DESCRIPTOR = /^\/(dev|proc\/.+)\/fd\//
/** The folder takes no new file, the owner cannot be kept, or the file is a mount of its own. */
const CANNOT_REPLACE = ['EACCES', 'EPERM', 'EROFS', 'EBUSY']

/** Where a chain of links ends, whether or not a file is there. */
export function linkTarget(file: string): string {
  // Throws for links that go in a circle.
  fs.statSync(file, { throwIfNoEntry: false })
  if (!fs.existsSync(dirname(file))) return file
  const folder = fs.realpathSync.native(dirname(file))
  const path = join(folder, basename(file))
  if (DESCRIPTOR.test(path) || !fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path
  const next = fs.readlinkSync(path)
  return linkTarget(isAbsolute(next) ? next : folder + sep + next)
}

function replace(file: string, bytes: Buffer, mode: number, earlier?: fs.Stats): void {
  const temporary = join(dirname(file), `.carryover-${randomUUID()}`)
  try {
    fs.writeFileSync(temporary, bytes, { mode: earlier ? 0o600 : mode, flag: 'wx', flush: true })
    if (earlier) {
      fs.chownSync(temporary, earlier.uid, earlier.gid)
      fs.chmodSync(temporary, earlier.mode)
    }
    fs.renameSync(temporary, file)
  } finally {
    fs.rmSync(temporary, { force: true })
  }
}

/** Takes the room that it needs before it changes a byte. */
function overwrite(file: string, bytes: Buffer, { size }: fs.Stats): void {
  try {
    fs.appendFileSync(file, bytes.subarray(size), { flush: true })
  } catch (error) {
    fs.truncateSync(file, size)
    throw error
  }
  fs.writeFileSync(file, bytes, { flag: 'r+', flush: true })
  fs.truncateSync(file, bytes.length)
}

/** Links to the file, its owner and its mode are kept. `mode` is for a new file. */
export function saveFile(file: string, text: string, mode = 0o600): void {
  const target = linkTarget(file)
  const bytes = Buffer.from(text)
  const earlier = fs.statSync(target, { throwIfNoEntry: false })
  if (!earlier) replace(target, bytes, mode)
  else if (!earlier.isFile() || DESCRIPTOR.test(target)) fs.appendFileSync(target, bytes)
  else if (earlier.nlink > 1) overwrite(target, bytes, earlier)
  else {
    // A rename would not heed a read-only file.
    fs.accessSync(target, fs.constants.W_OK)
    try {
      replace(target, bytes, mode, earlier)
    } catch (error) {
      if (!CANNOT_REPLACE.includes(errorCode(error) ?? '')) throw error
      overwrite(target, bytes, earlier)
    }
  }
}
