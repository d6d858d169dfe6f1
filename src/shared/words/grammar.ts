export const plural = (count: number, noun: string): string => (count === 1 ? noun : `${noun}s`)

export const counted = (count: number, noun: string): string => `${count} ${plural(count, noun)}`

/** English and Chinese group digits alike. */
export const grouped = (count: number): string => count.toLocaleString('en')

export const sentence = (clause: string): string => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`
