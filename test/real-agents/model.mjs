// One scripted model on loopback, for every agent. It keeps what it was sent.
import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { generatedContent, STREAMS } from './dialects.mjs'

const TITLE = 'Round invoice totals'

function stringsIn(value) {
  if (typeof value === 'string') return [value]
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : []
}

function sendJson(response, status, value, headers) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value))
}

/**
 * An agent's address is `urlFor(driver)`, and that driver says what each request is for: a `step` takes the next of
 * `steps`, a `summary` gets `summary`, and any other gets a title.
 */
export async function startModel(logFile) {
  const drivers = new Map()
  const model = {
    steps: [],
    summary: { say: 'The work is under way.' },
    requests: [],
    urlFor(driver) {
      drivers.set(driver.id, driver)
      return `http://127.0.0.1:${server.address().port}/${driver.id}`
    },
  }

  /** A function among the steps gives replies until it gives none. */
  function nextStep() {
    const repeated = typeof model.steps[0] === 'function' && model.steps[0]()
    const step = repeated || (model.steps.shift() ?? { say: 'Nothing more is scripted.' })
    return typeof step === 'function' ? nextStep() : step
  }

  function replyTo({ purpose, body }) {
    if (purpose === 'step') return nextStep()
    if (purpose === 'summary') return model.summary
    const wantsJson = body.text?.format?.schema || body.output_config?.format
    return { say: wantsJson ? JSON.stringify({ title: TITLE }) : TITLE }
  }

  const server = createServer(async (incoming, response) => {
    const raw = await incoming.toArray().then(
      (chunks) => Buffer.concat(chunks).toString(),
      () => '',
    )
    const [path] = incoming.url.split('?')
    const driver = drivers.get(path.split('/')[1])
    const tokens = Math.ceil(raw.length / 4)
    if (/count_?tokens$/i.test(path)) return sendJson(response, 200, { input_tokens: tokens, totalTokens: tokens })
    const isWhole = path.endsWith(':generateContent')
    const stream = Object.entries(STREAMS).find(([ending]) => path.endsWith(ending))?.[1]
    if (!(stream || isWhole) || !driver || !raw) return sendJson(response, 404, {})

    const body = JSON.parse(raw)
    const said = driver.purposeOf(body, incoming.headers)
    // A step is always streamed.
    const purpose = isWhole && said === 'step' ? 'other' : said
    const request = { agent: driver.id, purpose, body, text: stringsIn(body).join('\n') }
    appendFileSync(logFile, `${JSON.stringify({ agent: driver.id, purpose, body })}\n`)
    model.requests.push(request)
    const reply = replyTo(request)
    if (reply.status)
      return sendJson(response, reply.status, { error: { message: reply.error } }, { 'retry-after': '1' })
    if (isWhole) return sendJson(response, 200, generatedContent({ ...reply, tokens }))
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.write(stream({ ...reply, tokens: reply.tokens ?? tokens }, body).join(''))
    if (!reply.hangs) response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return model
}
