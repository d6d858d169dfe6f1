/** Where a secret stands in a text. */
export interface Found {
  kind: string
  start: number
  end: number
  /** It begins with its vendor's prefix, which gives nothing away. */
  prefixed?: boolean
}

export { MASK } from '../../shared/note'
