// The installed plugin runs here against stand-ins for OpenCode, and starts the built command.
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { carryover } from '../support/command'
import { scratchFolder, writeFiles } from '../support/files'
import * as v1 from '../support/logs/opencode'
import * as v2 from '../support/logs/opencode2'
import { RULE } from '../support/scene'

const PLUGIN = '.config/opencode/plugins/carryover.js'
const sessionID = v1.SESSION_ID
const hooks = (home, action) => carryover(home, ['hooks', action, 'opencode', '--yes', '--json'])

async function pluginIn(home) {
  hooks(home, 'install')
  copyFileSync(join(home, PLUGIN), join(home, 'plugin.mjs'))
  vi.stubEnv('HOME', home)
  onTestFinished(() => void vi.unstubAllEnvs())
  return (await import(/* @vite-ignore */ pathToFileURL(join(home, 'plugin.mjs')).href)).default
}

describe.skipIf(process.platform === 'win32')("OpenCode's plugin", () => {
  test('in version 2 adds what a session lost to each request, until a tool call lets it be stored', async () => {
    const home = scratchFolder()
    const compacted = (rule) => [
      v2.prompt(`Tidy the prices. ${rule}`),
      v2.reply('Looking'),
      v2.compaction('Under way.'),
    ]
    v2.writeDatabase(home, compacted('Never touch the pump.'), { id: 'ses_another' })
    v2.writeDatabase(home, compacted(RULE))
    const [on, stored] = [{}, []]
    const hook = (name, run) => Object.assign(on, { [name]: run })
    await (await pluginIn(home)).setup({ tool: { hook }, session: { hook, synthetic: (input) => stored.push(input) } })
    const request = async (first) => {
      const messages = [{ id: first, content: [v2.text(first)] }]
      await on.context({ sessionID, messages })
      return messages.slice(1).map(({ content }) => content[0].text)
    }
    const told = expect.stringContaining(RULE)
    expect(await request('Tidy the prices.')).toEqual([])
    for (let times = 0; times < 2; times++) expect(await request('<conversation-checkpoint>')).toEqual([told])
    await Promise.all([on['execute.after']({ sessionID }), on['execute.after']({ sessionID })])
    expect(stored).toMatchObject([{ sessionID, text: told, resume: false }])
    expect(await request('<conversation-checkpoint>')).toEqual([])

    v2.writeDatabase(home, [...compacted(RULE), v2.synthetic(stored[0].text), v2.reply('Noted')])
    const { compactions } = carryover(home, ['show', sessionID, '--json']).json()
    expect(compactions[0].lost.find(({ text }) => text === RULE).state).toBe('restored')
  })

  test('in version 1 stores it without changing the agent, and keeps adding it if that fails', async () => {
    const home = scratchFolder()
    v1.writeDatabase(home, [v1.prompt(`Tidy the prices. ${RULE}`), v1.reply('Looking'), v1.compaction('Under way.')])
    const prompt = vi.fn().mockRejectedValueOnce(new Error('busy'))
    const on = await (await pluginIn(home)).server({ client: { session: { prompt } } })
    const user = { role: 'user', sessionID, agent: 'plan', model: { modelID: 'm' }, time: { created: 1 } }
    const added = async () => {
      const messages = [{ info: user }, { info: { id: 'summary', summary: true, finish: 'stop' } }]
      await on['experimental.chat.messages.transform']({}, { messages })
      await on['tool.execute.after']({ sessionID })
      return messages.length - 2
    }
    expect([await added(), await added(), await added()]).toEqual([1, 1, 0])
    expect(prompt.mock.lastCall[0].body).toMatchObject({
      agent: 'plan',
      noReply: true,
      parts: [{ synthetic: true, text: expect.stringContaining(RULE) }],
    })
  })

  test('is outdated once its text differs, and a file of the same name that is not ours is left alone', () => {
    const home = scratchFolder()
    const file = join(home, PLUGIN)
    const state = () => carryover(home, ['hooks', 'status', 'opencode', '--json']).stdout
    hooks(home, 'install')
    expect(state()).toContain('"installed"')
    writeFileSync(file, readFileSync(file, 'utf8').replace('setup', 'start'))
    expect(state()).toContain('"outdated"')
    hooks(home, 'uninstall')
    expect(existsSync(file)).toBe(false)

    writeFiles(home, { [PLUGIN]: 'export default {}\n' })
    expect([hooks(home, 'install').status, hooks(home, 'uninstall').status]).toEqual([2, 0])
    expect(readFileSync(file, 'utf8')).toBe('export default {}\n')
  })
})
