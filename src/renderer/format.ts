import { language, words } from './language'

const MINUTE_MS = 60_000
const HOUR_MS = 60 * MINUTE_MS
const DAY_MS = 24 * HOUR_MS

/** The system's own variant of the language, such as en-GB, so that dates and clocks look familiar. */
function locale(): string {
  if (language === 'zh') return 'zh-CN'
  return /^en(-[A-Z]{2})?$/.test(navigator.language) ? navigator.language : language
}

/** Making a formatter costs far more than using one, and lists use them on every row. */
function perLocale<Formatter>(make: (locale: string) => Formatter): () => Formatter {
  const made = new Map<string, Formatter>()
  return () => {
    const tag = locale()
    const formatter = made.get(tag) ?? make(tag)
    made.set(tag, formatter)
    return formatter
  }
}

const relative = perLocale((tag) => new Intl.RelativeTimeFormat(tag, { style: 'narrow' }))
const date = perLocale((tag) => new Intl.DateTimeFormat(tag, { dateStyle: 'medium' }))
const dateTime = perLocale((tag) => new Intl.DateTimeFormat(tag, { dateStyle: 'medium', timeStyle: 'short' }))
const clock = perLocale((tag) => new Intl.DateTimeFormat(tag, { timeStyle: 'short' }))
const weekday = perLocale(
  (tag) => new Intl.DateTimeFormat(tag, { weekday: 'short', hour: 'numeric', minute: '2-digit' }),
)
const whole = perLocale((tag) => new Intl.NumberFormat(tag))
const compact = perLocale((tag) => new Intl.NumberFormat(tag, { notation: 'compact' }))

export const formatNumber = (value: number): string => whole().format(value)
export const formatCompact = (value: number): string => compact().format(value)
export const formatDateTime = (time: string): string => dateTime().format(new Date(time))

/** The time of day, with the date unless it is today's. */
export function formatMoment(time: string, now: number): string {
  const moment = new Date(time)
  return (moment.toDateString() === new Date(now).toDateString() ? clock() : dateTime()).format(moment)
}

/** As short as tells the moment apart: a time of today, a weekday with its time, or a date. */
export function formatRecent(time: number, now: number): string {
  if (new Date(time).toDateString() === new Date(now).toDateString()) return clock().format(time)
  return (now - time < 6 * DAY_MS ? weekday() : date()).format(time)
}

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes >= 1e9 ? ['GB', 1e9] : bytes >= 1e6 ? ['MB', 1e6] : ['kB', 1e3]
  return `${formatNumber(Number((bytes / size).toPrecision(bytes / size < 10 ? 2 : 3)))} ${unit}`
}

export function formatAge(time: string, now: number): string {
  const age = now - Date.parse(time)
  if (age < MINUTE_MS) return words.time.now
  if (age < HOUR_MS) return relative().format(-Math.floor(age / MINUTE_MS), 'minute')
  if (age < DAY_MS) return relative().format(-Math.floor(age / HOUR_MS), 'hour')
  if (age < 30 * DAY_MS) return relative().format(-Math.floor(age / DAY_MS), 'day')
  return date().format(new Date(time))
}

export function formatCountdown(time: string, now: number): string {
  const left = Date.parse(time) - now
  if (left < MINUTE_MS) return words.time.seconds(Math.ceil(left / 1000))
  const minutes = Math.round(left / MINUTE_MS)
  const hours = Math.floor(minutes / 60)
  if (hours === 0) return words.time.minutes(minutes)
  if (minutes % 60 === 0 && hours < 24) return words.time.wholeHours(hours)
  if (hours < 24) return words.time.hours(hours, minutes % 60)
  return words.time.days(Math.floor(hours / 24), hours % 24)
}
