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
