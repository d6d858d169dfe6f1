import { join } from 'node:path'
import type { Machine } from '../../system/machine'
import { APP_ID } from './identity'

/** The Desktop Entry format escapes twice: for the command line, then for the value that holds it. */
const quoteForExec = (word: string): string =>
  `"${word.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%')

const escapeXml = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

/** The file that makes Linux or macOS run `command` at login. */
export function loginFile(command: string[], { platform, home, env }: Machine): { path: string; lines: string[] } {
  if (platform === 'darwin') {
    const words = command.map((word) => `<string>${escapeXml(word)}</string>`)
    return {
      path: join(home, 'Library', 'LaunchAgents', `${APP_ID}.plist`),
      lines: [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<plist version="1.0"><dict>',
        `<key>Label</key><string>${APP_ID}</string>`,
        `<key>ProgramArguments</key><array>${words.join('')}</array>`,
        '<key>RunAtLoad</key><true/>',
        '</dict></plist>',
      ],
    }
  }
  return {
    path: join(env.XDG_CONFIG_HOME || join(home, '.config'), 'autostart', `${APP_ID}.desktop`),
    lines: ['[Desktop Entry]', 'Type=Application', 'Name=Carryover', `Exec=${command.map(quoteForExec).join(' ')}`],
  }
}
