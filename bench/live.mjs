import { spawn } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { reopen } from './commands.mjs'
import { claudeCode } from './history/claude-code.mjs'
import { work } from './history/index.mjs'
import * as text from './history/text.mjs'
import { quantile, report } from './measure.mjs'
import { cpuSeconds, mebibytes, openConversation, untilQuiet, withOpenApp } from './open-app.mjs'
import { benchTyping } from './typing.mjs'

const AGENTS = 10
const APPENDS = 100
const KILLS = 5

/** A new session with a process that its agent's files name as the owner. */
function startAgent(home, cwd, title) {
  const id = text.uuid()
  const file = join(home, claudeCode({ id, cwd }).file)
  const child = spawn('sleep', ['86400'])
  for (const folder of [dirname(file), join(home, '.claude', 'sessions')]) mkdirSync(folder, { recursive: true })
  const registration = { pid: child.pid, sessionId: id, startedAt: Date.now(), status: 'busy' }
  writeFileSync(join(home, '.claude', 'sessions', `${child.pid}.json`), JSON.stringify(registration))
  const log = reopen('claude-code', { id, cwd, file })
  log.ask(title)
  for (let step = 0; step < 100; step++) work(log)
  log.say(text.remark())
  return { log, child, title }
}

/** Milliseconds from `act` until the page shows the text in an element that `selector` matches. */
async function timeToScreen(page, selector, words, act) {
  await page.evaluate(
    ([selector, words]) => {
      window.shown = new Promise((resolve) => {
        const isShown = () =>
          [...document.querySelectorAll(selector)].some((node) =>
            words.every((word) => node.textContent.includes(word)),
          )
        const observer = new MutationObserver(() => isShown() && resolve(observer.disconnect() ?? Date.now()))
        observer.observe(document.body, { subtree: true, childList: true, characterData: true })
      })
    },
    [selector, words],
  )
  const started = Date.now()
  act()
  return (await page.evaluate(() => window.shown)) - started
}

async function benchScreen(page, agents) {
  const [watched] = agents
  await openConversation(page, page.locator('.task-row', { hasText: watched.title }))
  // A search result opens at the words that were found.
  await page.locator('.messages [aria-current]').waitFor()
  await page.getByRole('button', { name: 'Go to the latest message' }).click()
  const appends = []
  for (let count = 0; count < APPENDS; count++) {
    await sleep(300)
    appends.push(await timeToScreen(page, '.messages', [`Step ${count}.`], () => watched.log.say(`Step ${count}.`)))
  }
  const p95 = quantile(appends, 0.95)
  report('append to screen, p95', `${p95} ms (median ${quantile(appends, 0.5)})`, p95, 300)
}

async function benchKills(page, agents) {
  const kills = []
  for (const { child, title, log } of agents.slice(0, KILLS)) {
    log.run('npm test')
    await sleep(500 + text.int(2000))
    kills.push(await timeToScreen(page, '.task-row', [title, 'Interrupted'], () => child.kill('SIGKILL')))
  }
  report(`kill to screen, worst of ${KILLS}`, `${Math.max(...kills)} ms`, Math.max(...kills), 5000)
}

/** Ten minutes take in one rescan, and the garbage collection that follows the work before. */
async function benchIdle(pid, minutes) {
  await untilQuiet(pid)
  const before = cpuSeconds(pid)
  await sleep(minutes * 60_000)
  const percent = ((cpuSeconds(pid) - before) / (minutes * 60)) * 100
  report(`idle for ${minutes} min`, `${percent.toFixed(2)}% of a core, ${mebibytes(pid).toFixed(0)} MiB`, percent, 0.5)
}

async function benchWriting(pid, agents, minutes) {
  const before = cpuSeconds(pid)
  const memory = []
  for (let second = 0; second < minutes * 60; second++) {
    for (const { log } of agents) {
      work(log)
      await sleep(1000 / agents.length)
    }
    memory.push(mebibytes(pid))
  }
  const fifths = [0, 1, 2, 3, 4].map((part) =>
    quantile(memory.slice((part * memory.length) / 5, ((part + 1) * memory.length) / 5), 0.5),
  )
  report(
    `${AGENTS} agents, a step a second, ${minutes} min`,
    `${(((cpuSeconds(pid) - before) / memory.length) * 100).toFixed(1)}% of a core`,
  )
  report('  memory in each fifth of that time', `${fifths.map((each) => each.toFixed(0)).join(', ')} MiB`)
  report(
    '  growth from the second fifth to the last',
    `${(fifths[4] / fifths[1]).toFixed(2)}×`,
    fifths[4] / fifths[1],
    1.1,
  )
}

export async function benchLive(home, sessions, { minutes }) {
  const agents = Array.from({ length: AGENTS }, (_, n) => startAgent(home, sessions[0].cwd, `Live task ${n} of ten`))
  try {
    await withOpenApp(home, 900, async (page, pid) => {
      await benchTyping(page)
      // Tall enough for every agent's row.
      await page.setViewportSize({ width: 1440, height: 2000 })
      await page.getByRole('searchbox').fill('Live task')
      await benchScreen(page, agents)
      await benchIdle(pid, minutes)
      await benchWriting(pid, agents, minutes)
      await benchKills(page, agents)
    })
  } finally {
    for (const { child } of agents) child.kill()
  }
}
