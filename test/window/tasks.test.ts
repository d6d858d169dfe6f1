import { spawn } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { describeInBrowser } from '../support/browser'
import { jsonLines, scratchFolder, writeFiles } from '../support/files'
import { apiError, call, failure, prompt, reply, result, system } from '../support/logs/claude-code'
import {
  button,
  clipboardOf,
  cutOffSteps,
  editedProject,
  eventually,
  homeWithTasks,
  isInView,
  noteLine,
  noteSection,
  rowTitles,
  serve,
  sessionId,
  sharedBrowser,
  statusOf,
  store,
  titleOf,
  writeTask,
} from './support'

const ROUND = 'Round the cart total. Do not add dependencies.'
const ROUND_TITLE = 'Round the cart total'
const COUPONS = 'Make coupons expire'
const TAXES = 'Show taxes on the receipt'

const ruleLine = (page) => noteLine(noteSection(page, 'constraints'), 'Do not add dependencies.')

async function exported(page, format, patch) {
  await button(page, 'Export…').click()
  await page.getByRole('radio', { name: format }).check()
  await page.getByRole('checkbox', { name: 'Include the patch' }).setChecked(patch)
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()])
  return { name: download.suggestedFilename(), content: readFileSync(await download.path(), 'utf8') }
}

describeInBrowser('the window', () => {
  const open = sharedBrowser()
  const openHome = async (home, options = {}) => open((await serve(home)).url, options)

  describe('getting back to work', () => {
    test('shows why a task stalled, traces the note to its source, and hands over the prompt', async () => {
      const page = await openHome(homeWithTasks(ROUND, COUPONS).home)
      await eventually(() => statusOf(page)).toBe('Interrupted while running npm test')
      expect(await page.title()).toBe('(2) Carryover')
      expect(page.url()).not.toContain('token')

      await button(ruleLine(page), 'message 1').click()
      await eventually(() => page.locator('.messages [aria-current]').textContent()).toContain(ROUND)

      await page.getByRole('tab', { name: 'Changes' }).click()
      await page.getByText('in the working tree', { exact: true }).waitFor()
      await eventually(() => page.locator('.diff-line[data-type="added"]').textContent()).toContain('Math.round(sum)')

      await button(page, 'Continue').click()
      await page.getByText('The prompt is copied. Paste it into Claude Code.').waitFor()
      expect(await clipboardOf(page)).toContain('npm test')
    })

    test('works by keyboard alone', async () => {
      const page = await openHome(homeWithTasks(ROUND, COUPONS, TAXES).home)
      const { keyboard } = page
      await eventually(() => titleOf(page)).toBe(ROUND_TITLE)

      await keyboard.press('ArrowDown')
      await keyboard.press('ArrowDown')
      await eventually(() => titleOf(page)).toBe(TAXES)

      await keyboard.press('/')
      await keyboard.type('coupons')
      await keyboard.press('Enter')
      await eventually(() => titleOf(page)).toBe(COUPONS)
      expect(await rowTitles(page)).toEqual([COUPONS])

      await keyboard.press('c')
      await eventually(() => clipboardOf(page)).toMatch(/Goal[\s\S]*Make coupons expire/)

      await keyboard.press('ControlOrMeta+k')
      await keyboard.type('taxes')
      await keyboard.press('Enter')
      await eventually(() => rowTitles(page)).toEqual([ROUND_TITLE, COUPONS, TAXES])
      expect(await titleOf(page)).toBe(TAXES)

      await page.locator('[role="tree"]:focus').waitFor()
      await keyboard.press('ArrowUp')
      await keyboard.press('4')
      await page.getByRole('article').filter({ hasText: COUPONS }).waitFor()
      await keyboard.press('ArrowRight')
      await page.locator('.messages:focus').waitFor()
      await keyboard.press('Escape')
      await page.locator('[role="tree"]:focus').waitFor()

      await keyboard.press('ControlOrMeta+Enter')
      await page.getByText('The prompt is copied').waitFor()
      expect(await clipboardOf(page)).toContain(sessionId(2))
    })

    test('makes the handoff the main button when a retry must fail again', async () => {
      const home = scratchFolder()
      writeTask(home, editedProject(), 1, [prompt(ROUND), apiError('Prompt is too long', { error: 'invalid_request' })])
      const page = await openHome(home)
      await button(page.locator('.status-bar'), 'Hand off to').waitFor()
      expect(await button(page, 'Continue').count()).toBe(0)

      await page.keyboard.press('ControlOrMeta+Enter')
      await page.getByRole('menuitem', { name: 'Codex' }).click()
      await page.getByText('Paste it into Codex.').waitFor()
      expect(await clipboardOf(page)).toMatch(/Constraints[\s\S]*Do not add dependencies/)
    })

    test('sees a live task turn to interrupted when its process is killed', async () => {
      const { home } = homeWithTasks(ROUND)
      const agent = spawn(process.execPath, ['-e', 'process.stdin.resume()'])
      onTestFinished(() => agent.kill())
      const registration = { pid: agent.pid, sessionId: sessionId(1), startedAt: Date.now() }
      writeFiles(home, { [`.claude/sessions/${agent.pid}.json`]: JSON.stringify(registration) })

      const page = await openHome(home)
      await eventually(() => statusOf(page)).toBe('Running npm test')
      expect(await button(page, 'Continue').count()).toBe(0)
      expect(await button(page, 'Hand off to').isDisabled()).toBe(true)

      agent.kill('SIGKILL')
      await eventually(() => statusOf(page)).toBe('Interrupted while running npm test')
      await button(page, 'Continue').waitFor()
      expect(await page.title()).toBe('(1) Carryover')
    })

    test('asks before continuing a task whose agent may be alive', async () => {
      const home = scratchFolder()
      const workspace = editedProject()
      writeTask(home, workspace, 10, cutOffSteps(workspace, ROUND))
      // A living pid with no start time may or may not be the agent.
      writeFiles(home, { '.claude/sessions/1.json': JSON.stringify({ pid: process.pid, sessionId: sessionId(10) }) })
      const page = await openHome(home)
      await button(page, 'Continue').click()
      await page.getByRole('dialog', { name: 'Has Claude Code stopped?' }).waitFor()
      expect(await page.getByText('The prompt is copied').count()).toBe(0)
      await button(page, 'It has stopped: continue').click()
      await page.getByText('The prompt is copied').waitFor()
    })

    test('links a handed-off task to the session that took it over', async () => {
      const { home, workspaces } = homeWithTasks(ROUND)
      const page = await openHome(home)
      await button(page, 'Hand off to').click()
      await page.getByRole('menuitem', { name: 'Claude Code' }).click()
      await page.getByText('The prompt is copied').waitFor()

      writeTask(home, workspaces[0], 0, [prompt(await clipboardOf(page)), reply('Done.'), system('turn_duration')])
      await page.getByText('Carried on in Claude Code').waitFor()
      expect(await page.title()).toBe('Carryover')
      await button(page.locator('.task-notices'), 'Open').click()
      await eventually(() => statusOf(page)).toContain('Completed')
    })

    test('finds the changes again once it is told where the workspace went', async () => {
      const { home, workspaces } = homeWithTasks(ROUND)
      const moved = `${workspaces[0]} moved`
      renameSync(workspaces[0], moved)
      const page = await openHome(home)
      await button(page, 'Locate…').click()
      const field = page.getByRole('textbox', { name: 'Workspace' })

      await field.fill(`${moved} again`)
      await field.press('Enter')
      await page.getByRole('dialog').getByText('there is no such folder').waitFor()

      await field.fill(`"${moved}"`)
      await field.press('Enter')
      await noteLine(page, 'in the working tree').waitFor()
    })
  })

  describe('the note', () => {
    test('keeps edits, pins, dropped and added lines, and copies them', async () => {
      const page = await openHome(homeWithTasks(ROUND).home)
      const write = async (text) => {
        await page.locator('.line-editor textarea').fill(text)
        await page.keyboard.press('Enter')
        await page.locator('.line-editor').waitFor({ state: 'detached' })
      }
      await button(ruleLine(page), 'Edit line').click()
      await write('No new packages at all.')
      const rule = noteLine(page, 'No new packages at all.')
      await button(rule, 'Pin line').click()
      await button(rule, 'Unpin line').click()
      await button(rule, 'Pin line').waitFor()
      await button(page, 'Add a line to Findings').click()
      await write('Only refunds are affected.')
      await button(noteLine(page, 'Round the cart total.'), 'Drop line').click()
      await button(page, 'Restore line').waitFor()

      await page.reload()
      await button(page, 'Copy').click()
      await eventually(() => clipboardOf(page)).toMatch(/No new packages at all[\s\S]*Only refunds are affected/)
      expect(await clipboardOf(page)).not.toContain('“Round the cart total.')

      await button(page, 'Restore line').click()
      await button(rule, 'Undo my edit').click()
      await ruleLine(page).waitFor()
      await button(page, 'Copy').click()
      await eventually(() => clipboardOf(page)).toMatch(
        /“Round the cart total\.[\s\S]*Constraints[\s\S]*Do not add dependencies/,
      )
    })

    test('shows goal and next step at once, however long the request, and edits it by keyboard', async () => {
      const home = scratchFolder()
      const workspace = editedProject()
      const request = Array.from({ length: 40 }, (_, at) => `Case ${at} of the receipt is rounded to cents.`).join('\n')
      const earlier = [prompt('Explain how the cart works'), reply('It **sums** the lines.'), system('turn_duration')]
      writeTask(home, workspace, 1, [...earlier, ...cutOffSteps(workspace, request)])
      const page = await openHome(home, { viewport: { width: 900, height: 600 } })
      const { keyboard } = page
      expect(await isInView(noteSection(page, 'next-step'))).toBe(true)
      expect(await isInView(noteLine(page, 'Case 0 of'))).toBe(true)

      const goal = noteLine(page, 'Case 0 of')
      expect(await goal.textContent()).not.toContain('Case 39')
      await goal.getByRole('button', { expanded: false }).press('Enter')
      await goal.getByText('Case 39').waitFor()

      await keyboard.press('Tab')
      await keyboard.press('Enter')
      await keyboard.press('Shift+Enter')
      await keyboard.type('Refunds too.')
      await keyboard.press('Enter')
      await button(goal, 'Undo my edit').waitFor()
      await keyboard.press('c')
      await eventually(() => clipboardOf(page)).toMatch(/Case 38 .*\n +Case 39 .*\n +Refunds too\./)

      for (const fold of await page.locator('.note .fold-trigger').all()) await fold.click()
      await page.locator('.note strong').getByText('sums').waitFor()
    })

    test('says once that a check failed', async () => {
      const home = scratchFolder()
      const workspace = editedProject()
      writeTask(home, workspace, 1, cutOffSteps(workspace, ROUND).slice(0, 3))
      const page = await openHome(home)
      const run = noteLine(noteSection(page, 'verification'), 'npm test')
      expect((await run.textContent()).match(/failed/g)).toHaveLength(1)
      await run.getByRole('img', { name: 'failed' }).waitFor()
    })

    test('is exported as Markdown or JSON, with secrets masked and the patch on request', async () => {
      const secret = `ghp_${'a1B2'.repeat(9)}`
      const page = await openHome(homeWithTasks(`Round the cart total. Never log the token ${secret}.`).home)
      await page.getByText('1 secret is masked').waitFor()

      const markdown = await exported(page, 'Markdown', false)
      expect(markdown.name).toMatch(/\.md$/)
      expect(markdown.content).toContain('src/cart.js')
      expect(markdown.content).not.toContain('diff --git')

      const json = await exported(page, 'JSON', true)
      expect(JSON.stringify(JSON.parse(json.content))).toContain('+export const total = (sum) => Math.round(sum)')
      expect(markdown.name + markdown.content + json.content).not.toContain(secret)
    })

    test('outlives its log, even with the archive off', async () => {
      const { home } = homeWithTasks(ROUND)
      store(home, 'setting', 'archive', false)
      const page = await openHome(home)
      await ruleLine(page).waitFor()
      rmSync(join(home, '.claude', 'projects'), { recursive: true })
      await page.getByText('This log was deleted').waitFor()
      await button(page, 'Copy').click()
      await eventually(() => clipboardOf(page)).toContain('Do not add dependencies.')
      await page.getByRole('tab', { name: 'Changes' }).click()
      await page.getByText('Only the note is left').waitFor()
    })

    test('of a model is checked against git and the log', async () => {
      const page = await openHome(homeWithTasks(ROUND).home)
      await button(page, 'Check a note…').click()
      await page.getByRole('textbox').fill('I changed src/prices.js, and all tests pass.')
      await button(page, 'Check').click()
      const findings = page.getByRole('region', { name: 'Result' })
      await eventually(() => findings.textContent()).toMatch(/mismatches[\s\S]*src\/prices\.js/)
    })
  })

  describe('the list', () => {
    test('dismisses one task or several, and undoes it', async () => {
      const page = await openHome(homeWithTasks(ROUND, COUPONS, TAXES).home)
      await button(page, 'Dismiss').click()
      await eventually(() => rowTitles(page)).toEqual([COUPONS, TAXES])
      await eventually(() => titleOf(page)).toBe(COUPONS)
      await button(page, 'Undo').click()
      await eventually(() => rowTitles(page)).toEqual([ROUND_TITLE, COUPONS, TAXES])
      await eventually(() => titleOf(page)).toBe(ROUND_TITLE)

      await page.getByRole('treeitem', { name: TAXES }).click({ modifiers: ['Shift'] })
      await page.getByText('3 selected').waitFor()
      await page.keyboard.press('d')
      await page.getByText('Dismissed 3 tasks.').waitFor()
      await eventually(() => page.title()).toBe('Carryover')
      await page.keyboard.press('z')
      await eventually(() => rowTitles(page)).toEqual([ROUND_TITLE, COUPONS, TAXES])
    })

    test('filters by project, and offers a way out when nothing matches', async () => {
      const page = await openHome(homeWithTasks(ROUND, COUPONS).home)
      await eventually(() => rowTitles(page)).toHaveLength(2)
      await page.getByRole('combobox', { name: 'Project' }).selectOption({ label: 'project-2' })
      await eventually(() => rowTitles(page)).toEqual([COUPONS])
      await page.getByRole('searchbox').fill('dependencies')
      await button(page.locator('.empty'), 'Clear filters').click()
      await eventually(() => rowTitles(page)).toEqual([ROUND_TITLE, COUPONS])
    })
  })

  describe('the conversation', () => {
    test('opens at its end, follows new messages, and jumps to a far source without loading the rest', async () => {
      const home = scratchFolder()
      const workspace = editedProject()
      const reads = Array.from({ length: 1500 }, (_, at) => [
        reply(`Step ${at}.${' More words.'.repeat(at % 40)}`, 'tool_use'),
        call(`r${at}`, 'Read', { file_path: `/notes/${at}.txt` }),
        result(`r${at}`, 'text'),
      ])
      const steps = [...cutOffSteps(workspace, ROUND).slice(0, -1), ...reads.flat(), reply('Last words.', 'tool_use')]
      const log = writeTask(home, workspace, 1, steps)
      const page = await openHome(home)
      const inView = (text) => isInView(page.getByRole('article').filter({ hasText: text }))

      await page.getByRole('tab', { name: 'Conversation' }).click()
      await eventually(() => inView('Last words.')).toBe(true)
      expect(await page.getByRole('article').count()).toBeLessThan(60)

      const last = JSON.parse(readFileSync(log, 'utf8').trimEnd().split('\n').at(-1))
      const next = { ...last, ...prompt('One more thing.'), uuid: 'next', parentUuid: last.uuid }
      appendFileSync(log, jsonLines([next]))
      await eventually(() => inView('One more thing.')).toBe(true)

      await page.getByRole('tab', { name: 'Handoff' }).click()
      await button(ruleLine(page), 'message 1').click()
      await eventually(() => inView(ROUND)).toBe(true)
    })

    test('masks a secret in the conversation until it is asked for', async () => {
      const home = scratchFolder()
      writeTask(home, editedProject(), 1, [
        prompt('Log in with DB_PASSWORD=Wm4tRk82zzQ'),
        call('t1', 'Bash', { command: 'ls' }),
      ])
      const page = await openHome(home)
      await page.getByRole('tab', { name: 'Conversation' }).click()
      const message = () => page.getByRole('article').first().textContent()
      await eventually(message).toContain('DB_PASSWORD=[masked]')
      expect(await page.content()).not.toContain('Wm4tRk82zzQ')
      await button(page, 'Show secrets').click()
      await eventually(message).toContain('DB_PASSWORD=Wm4tRk82zzQ')
      await button(page, 'Hide secrets').click()
      await eventually(message).toContain('DB_PASSWORD=[masked]')
    })

    test('shows markup from a log as text, everywhere', async () => {
      const markup =
        '<img src=x onerror="document.title=1"><b id="bold">b</b> [link](https://example.com) {{count}} $t(tab.lost)'
      const home = scratchFolder()
      writeTask(home, editedProject(), 1, [
        prompt(markup),
        call('t1', 'Bash', { command: `echo '${markup}'` }),
        failure('t1', markup),
        reply(markup),
        system('turn_duration'),
        prompt(`Never print ${markup}`),
        call('t2', 'Bash', { command: markup }),
      ])
      const page = await openHome(home)
      await eventually(() => statusOf(page)).toBe(`Interrupted while running ${markup}`)
      await button(page, 'Details').click()
      for (const name of ['Handoff', 'Changes', 'Conversation']) {
        await page.getByRole('tab', { name }).click()
        await eventually(() => page.getByRole('tabpanel').textContent()).toContain('<b id="bold">b</b>')
        expect(await page.locator('#root').locator('img, a, #bold').count()).toBe(0)
      }
      expect(await page.title()).toBe('(1) Carryover')
    })
  })

  describe('around the tasks', () => {
    test('says where it looked when there are no logs, and offers samples or another folder', async () => {
      const home = scratchFolder()
      const page = await openHome(home)
      await page.getByText(join(home, '.claude'), { exact: true }).waitFor()
      await button(page, 'Try sample tasks').click()
      await button(page, 'Continue').waitFor()

      await page.getByRole('tab', { name: 'Lost in compaction' }).click()
      const lostFact = await page.locator('.alarms .log-text').first().textContent()
      await button(page, 'Copy reminder').click()
      await eventually(() => clipboardOf(page)).toContain(lostFact)

      await button(page, 'Leave the samples').click()
      await eventually(() => titleOf(page)).toBe('No agent logs yet')

      await button(page, 'Add a folder').click()
      await page.getByRole('textbox', { name: 'Add a folder' }).fill(homeWithTasks(ROUND).home)
      await button(page, 'Add').click()
      await eventually(() => rowTitles(page)).toEqual([ROUND_TITLE])
    })

    test('copies a reminder after a compaction that lost nothing', async () => {
      const home = scratchFolder()
      writeTask(home, editedProject(), 1, [
        prompt(COUPONS),
        reply('Looking.', 'tool_use'),
        system('compact_boundary', { compactMetadata: { trigger: 'auto', preTokens: 150_000 } }),
        prompt('Summary: the user asked that coupons expire, so make that happen.', { isCompactSummary: true }),
        call('t1', 'Bash', { command: 'ls' }),
      ])
      const page = await openHome(home)
      await page.getByRole('tab', { name: 'Lost in compaction' }).click()
      await page.getByText('no loss found').waitFor()
      await page.keyboard.press('r')
      await eventually(() => clipboardOf(page)).toContain(COUPONS)
    })

    test('applies settings at once, and changes an agent’s hooks only after showing the change', async () => {
      const { home } = homeWithTasks(ROUND)
      const agentSettings = join(home, '.claude', 'settings.json')
      const page = await openHome(home)
      await button(page, 'Settings').click()

      await page.getByRole('switch', { name: 'Claude Code' }).click()
      await page.locator('.diff').getByText('SessionStart').waitFor()
      expect(existsSync(agentSettings)).toBe(false)
      await button(page, 'Install').click()
      await page.getByRole('switch', { name: 'Claude Code', checked: true }).waitFor()
      expect(readFileSync(agentSettings, 'utf8')).toContain('SessionStart')

      await button(page.locator('.toast'), 'Close').click()
      await page.getByRole('combobox', { name: 'Theme' }).selectOption('dark')
      await page.getByRole('combobox', { name: 'Language' }).selectOption('zh')
      await page.getByRole('dialog', { name: '设置' }).waitFor()
      await page.reload()
      await page.getByRole('heading', { name: '目标' }).waitFor()
      await page.locator('html[lang="zh-Hans"][data-theme="dark"]').waitFor()
    })

    test('says when the token is missing or the server is gone, and recovers with a new address', async () => {
      const { home } = homeWithTasks(ROUND)
      const first = await serve(home)
      const { origin, port } = new URL(first.url)
      const page = await open(origin, { expectedErrors: /Failed to load resource/ })
      await page.getByText('This page needs its key').waitFor()

      await page.goto(first.url)
      await eventually(() => titleOf(page)).toBe(ROUND_TITLE)
      await first.stop()
      await page.getByText('The connection is lost').waitFor()

      const second = await serve(home, ['--port', port])
      await page.getByText('This page needs its key').waitFor()
      await page.goto(second.url)
      await eventually(() => titleOf(page)).toBe(ROUND_TITLE)
    })

    test('shows the text to copy by hand when the clipboard is refused', async () => {
      const page = await openHome(homeWithTasks(ROUND).home)
      await page.evaluate(() => {
        navigator.clipboard.writeText = () => Promise.reject(new Error('Refused'))
        document.execCommand = () => false
      })
      await button(page, 'Copy').click()
      expect(await page.getByRole('textbox', { name: 'Copy this text' }).inputValue()).toContain(
        'Round the cart total.',
      )
      expect(await page.getByText('Copied the note').count()).toBe(0)
    })
  })
})
