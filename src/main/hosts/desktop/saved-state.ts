import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { SettingsSchema } from '../../../shared/settings'
import { saveFile } from '../../system/save-file'

const whole = v.pipe(v.number(), v.integer())
const BoundsSchema = v.object({ x: whole, y: whole, width: whole, height: whole })
const StateSchema = v.object({
  bounds: v.fallback(v.nullable(BoundsSchema), null),
  maximized: v.fallback(v.boolean(), false),
  /** Known before the settings are, so that the window does not open in the wrong colour. */
  theme: v.fallback(SettingsSchema.entries.theme, 'system'),
  /** What the system was last told. It is not told again, so that switching it off there holds. */
  startAtLogin: v.fallback(v.boolean(), false),
})

export type Bounds = v.InferOutput<typeof BoundsSchema>
type State = v.InferOutput<typeof StateSchema>

/** What the desktop host keeps between runs. Losing it costs nothing, so trouble with its file stops nothing. */
export class SavedState {
  values: State
  private readonly file: string

  constructor(folder: string) {
    this.file = join(folder, 'desktop.json')
    try {
      this.values = v.parse(StateSchema, JSON.parse(readFileSync(this.file, 'utf8')))
    } catch {
      this.values = v.getFallbacks(StateSchema)
    }
  }

  keep(change: Partial<State>): void {
    this.values = { ...this.values, ...change }
    try {
      saveFile(this.file, JSON.stringify(this.values))
    } catch (error) {
      console.error("The window's state could not be saved:", error)
    }
  }
}
