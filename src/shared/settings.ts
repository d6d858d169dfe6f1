import * as v from 'valibot'

export const LANGUAGES = ['en', 'zh'] as const
export type Language = (typeof LANGUAGES)[number]

export const SettingsSchema = v.object({
  includeProgress: v.boolean(),
  showStopped: v.boolean(),
  notifications: v.boolean(),
  startAtLogin: v.boolean(),
  /** `auto`, `custom`, or the id of a known terminal. */
  terminal: v.string(),
  /** For `custom`: a command line in which `{script}` stands for the program to run. */
  customTerminal: v.string(),
  extraFolders: v.array(v.string()),
  /** While it is off, nothing is added to the archive. What it holds stays until it is forgotten. */
  archive: v.boolean(),
  /** Projects that are left out of the archive. What it holds of them is removed. */
  archiveExcluded: v.array(v.string()),
  /** Tasks that have been idle for more days than this are removed from the archive. Null keeps them all. */
  archiveDays: v.nullable(v.pipe(v.number(), v.integer(), v.minValue(1))),
  groupBy: v.picklist(['status', 'project']),
  theme: v.picklist(['system', 'light', 'dark']),
  language: v.picklist(['system', ...LANGUAGES]),
})
export type Settings = v.InferOutput<typeof SettingsSchema>

export const DEFAULT_SETTINGS: Settings = {
  includeProgress: true,
  showStopped: true,
  notifications: true,
  startAtLogin: false,
  terminal: 'auto',
  customTerminal: '',
  extraFolders: [],
  archive: true,
  archiveExcluded: [],
  archiveDays: null,
  groupBy: 'status',
  theme: 'system',
  language: 'system',
}

export function chooseLanguage(setting: Settings['language'], systemLocale: string): Language {
  if (setting !== 'system') return setting
  return systemLocale.toLowerCase().startsWith('zh') ? 'zh' : 'en'
}
