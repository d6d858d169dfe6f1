import { LRUCache } from 'lru-cache'
import { useState } from 'react'
import type { TranscriptRow } from '../../shared/task'
import { type Query, useQuery } from '../hooks/use-query'
import { api } from '../host'

const PAGE_SIZE = 100
const PAGES_KEPT = 12

/** `revision` is the one that the rows were read at. Older rows stay on screen until newer ones arrive. */
interface Page {
  rows: TranscriptRow[]
  revision: string
}

type Rows = Query<void> & { rowAt(index: number): TranscriptRow | undefined }

const pageOf = (index: number): number => Math.floor(index / PAGE_SIZE)

interface Wanted {
  taskId: string
  notices: boolean
  revision: string
  first: number
  last: number
}

/** Reads the pages that hold rows `first` to `last`. Pages scrolled past during a read are never asked for. */
export function useRows({ taskId, notices, revision, first, last }: Wanted): Rows {
  const [pages] = useState(() => new LRUCache<number, Page>({ max: PAGES_KEPT }))
  const load = async (): Promise<void> => {
    if (last < first) return
    for (let page = pageOf(first); page <= pageOf(last); page++) {
      if (pages.get(page)?.revision === revision) continue
      const rows = await api.getRows(taskId, { from: page * PAGE_SIZE, count: PAGE_SIZE, notices })
      pages.set(page, { rows, revision })
    }
  }
  // The end of each load draws the rows again.
  const query = useQuery(taskId, load, `${revision} ${pageOf(first)} ${pageOf(last)}`)
  return { ...query, rowAt: (index) => pages.get(pageOf(index))?.rows[index % PAGE_SIZE] }
}
