import { quantile, report } from './measure.mjs'

/** Common words, an identifier, a path, error text, a phrase, Chinese, and a word that is nowhere. */
const QUERIES = [
  'invoice drops the last',
  'parseLedger',
  'src/queue.js',
  'TypeError undefined',
  '"so no regex"',
  '数据库结构',
  'xylophone',
]

/** Settles, with the milliseconds since the next input, in the frame after the results for `query` are in the page. */
function timeNextKey(query) {
  const box = document.querySelector('input[type=search]')
  window.answered = new Promise((resolve) => {
    const wait = ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (document.querySelector('.results-bar')?.dataset.query !== query) return
        observer.disconnect()
        requestAnimationFrame(() => resolve(performance.now() - timeStamp))
      })
      observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-query'] })
    }
    box.addEventListener('beforeinput', wait, { once: true })
  })
}

export async function benchTyping(page) {
  const box = page.getByRole('searchbox', { name: 'Search tasks' })
  const times = []
  let answered = 0
  for (const query of QUERIES) {
    await box.fill('')
    for (let length = 1; length <= query.length; length++) {
      await page.evaluate(timeNextKey, query.slice(0, length))
      await page.keyboard.type(query[length - 1])
      times.push(await page.evaluate(() => window.answered))
    }
    if ((await page.locator('.task-row mark').count()) > 0) answered++
  }
  if (answered !== QUERIES.length - 1) throw new Error(`${answered} of ${QUERIES.length} searches found something.`)
  const p95 = quantile(times, 0.95)
  const shown = `${p95.toFixed(0)} ms (median ${quantile(times, 0.5).toFixed(0)}, ${times.length} keys)`
  report('keystroke to results, p95', shown, p95, 100)
}
