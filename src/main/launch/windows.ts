import { win32 } from 'node:path'
import { ProblemError } from '../../shared/problem'
import type { Machine } from '../system/machine'
import { findProgram, variable } from './programs'
import { carriedVariables, type Script, type ScriptRequest } from './script'

/** CreateProcess takes 32,767 characters, its own quotes and closing NUL included. */
const MAX_COMMAND_LINE = 32_760

/** The file that a shim written by npm, pnpm or Yarn passes its arguments to. */
const SHIM_TARGET = /"%(?:dp0%|~dp0)\\?([^"%]+)" +%\*/

export const inSystemFolder = (machine: Machine, ...names: string[]): string =>
  win32.join(variable(machine, 'SystemRoot') ?? 'C:\\Windows', 'System32', ...names)

/** Quotes as the C runtime reads: backslashes are doubled only before a quote. */
function quoteForProgram(word: string): string {
  const doubled = word.replace(/\\+/g, (slashes, at: number) =>
    (word[at + slashes.length] ?? '"') === '"' ? slashes + slashes : slashes,
  )
  return `"${doubled.replaceAll('"', '\\"')}"`
}

/** PowerShell also takes the curly quotes for quotes. */
export const quoteForPowerShell = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`

/** cmd.exe would expand `%`, obey `&` and cut the prompt at its first newline, so a shim's target is run directly. */
export function withoutCmd({ program, args, machine, disk }: Omit<ScriptRequest, 'stem' | 'folder'>): {
  file: string
  words: string[]
} {
  if (!/\.(cmd|bat)$/i.test(program)) return { file: program, words: args }
  const folder = win32.dirname(program)
  const shim = disk.read(program) ?? ''
  const target = SHIM_TARGET.exec(shim)?.[1]
  if (target && /\.exe$/i.test(target)) return { file: win32.join(folder, target), words: args }
  const node = findProgram(win32.join(folder, 'node.exe'), machine, disk) ?? findProgram('node.exe', machine, disk)
  if (target && node && /\bnode\.exe"/i.test(shim)) return { file: node, words: [win32.join(folder, target), ...args] }
  if (args.every((word) => /^[\w.-]+$/.test(word))) return { file: program, words: args }
  throw new ProblemError('no-terminal', program, 'a batch file cannot be given a prompt safely. Paste it instead.')
}

/**
 * The script is JSON that a fixed PowerShell command reads, which no execution policy forbids. That command starts the
 * program through .NET, because Windows PowerShell 5 drops the quotes inside arguments that it passes on itself.
 */
export function windowsScript(request: ScriptRequest): Script {
  const { file, words } = withoutCmd(request)
  const commandLine = words.map(quoteForProgram).join(' ')
  if (file.length + commandLine.length > MAX_COMMAND_LINE) {
    throw new ProblemError('too-large', null, 'The prompt is too long for a Windows command line. Paste it instead.')
  }
  const path = `${request.stem}.json`
  const variables = carriedVariables(request.machine).map(([name, value]) => ({ name, value }))
  const reader = [
    '& {',
    "$ErrorActionPreference = 'Stop'",
    `$path = ${quoteForPowerShell(path)}`,
    '$plan = [IO.File]::ReadAllText($path) | ConvertFrom-Json',
    '[IO.File]::Delete($path)',
    'foreach ($each in $plan.variables) { [Environment]::SetEnvironmentVariable($each.name, $each.value) }',
    'Set-Location -LiteralPath $plan.folder',
    '$start = New-Object Diagnostics.ProcessStartInfo',
    '$start.FileName = $plan.file',
    '$start.Arguments = $plan.commandLine',
    '$start.WorkingDirectory = $plan.folder',
    '$start.UseShellExecute = $false',
    '[Diagnostics.Process]::Start($start).WaitForExit()',
    '}',
  ].join('\n')
  const powerShell = inSystemFolder(request.machine, 'WindowsPowerShell', 'v1.0', 'powershell.exe')
  return {
    path,
    content: JSON.stringify({ folder: request.folder, file, commandLine, variables }),
    run: [powerShell, '-NoLogo', '-NoExit', '-EncodedCommand', Buffer.from(reader, 'utf16le').toString('base64')],
  }
}
