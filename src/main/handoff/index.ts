export { checkNote } from './check'
export { exportNote } from './export'
export { buildNote } from './note'
export { inFlightPrompt, reminderPrompt, resumePrompt, writeNotePrompt } from './prompts'
