import type { Language } from '../../settings'
import { ARCHIVE } from './archive'
import { CHANGES } from './changes'
import { COMMANDS } from './commands'
import { COMMON } from './common'
import { CONVERSATION } from './conversation'
import { HANDOFF } from './handoff'
import { INBOX } from './inbox'
import { LIST } from './list'
import { LOST } from './lost'
import { MESSAGES } from './messages'
import { SETTINGS } from './settings'
import { TASK } from './task'

export const windowWords = (language: Language) => ({
  ...COMMON[language],
  ...LIST[language],
  ...INBOX[language],
  ...ARCHIVE[language],
  ...TASK[language],
  ...HANDOFF[language],
  ...LOST[language],
  ...CHANGES[language],
  ...CONVERSATION[language],
  ...COMMANDS[language],
  ...SETTINGS[language],
  ...MESSAGES[language],
})

export type WindowWords = ReturnType<typeof windowWords>
