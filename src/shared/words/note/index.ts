// Arguments arrive ready to print: quoted, masked and shortened.
import type { Language } from '../../settings'
import { CHANGES } from './changes'
import { CHECK } from './check'
import { FRAME } from './frame'
import { NEXT_STEP } from './next-step'
import { PATCH } from './patch'
import { PROMPTS } from './prompts'
import { SECTIONS } from './sections'
import { STOP } from './stop'

export const noteWords = (language: Language) => ({
  ...FRAME[language],
  ...STOP[language],
  ...SECTIONS[language],
  ...CHANGES[language],
  ...NEXT_STEP[language],
  ...PROMPTS[language],
  ...CHECK[language],
  ...PATCH[language],
})

export type NoteWords = ReturnType<typeof noteWords>
