import type { Bounds } from './saved-state'

export const MIN_SIZE = { width: 900, height: 600 }
const FIRST_SIZE = { width: 1280, height: 820 }

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most))

/** Puts the window wholly on the screen nearest to where it was, since that screen may be gone or smaller now. */
export function placeWindow(saved: Bounds | null, area: Bounds): Bounds {
  const width = clamp((saved ?? FIRST_SIZE).width, MIN_SIZE.width, area.width)
  const height = clamp((saved ?? FIRST_SIZE).height, MIN_SIZE.height, area.height)
  const along = (wanted: number | undefined, start: number, room: number): number =>
    clamp(wanted ?? start + Math.round(room / 2), start, start + room)
  return {
    x: along(saved?.x, area.x, area.width - width),
    y: along(saved?.y, area.y, area.height - height),
    width,
    height,
  }
}
