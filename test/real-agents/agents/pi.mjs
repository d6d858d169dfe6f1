import { call } from './call.mjs'

export const pi = {
  id: 'pi',
  package: '@earendil-works/pi-coding-agent',
  version: '1.11.0',
  command: 'pi',
  program: '.bin/pi',
  configure(rig, url) {
    const models = [{ id: 'scripted', contextWindow: 128_000, maxTokens: 8000 }]
    const local = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'dummy', models }
    rig.write('.pi/agent/models.json', { providers: { local } })
    rig.write('.pi/agent/settings.json', {
      defaultProvider: 'local',
      defaultModel: 'scripted',
      // By default a session as short as these would be kept whole through a compaction.
      compaction: { keepRecentTokens: 100 },
    })
    return { PI_OFFLINE: '1' }
  },
  purposeOf: ({ tools }) => (tools?.length ? 'step' : 'summary'),
  start: (rig, prompt) => rig.open('pi', prompt),
  shell: (command) => call('bash', { command }),
  endings: {
    headless: (prompt) => ['pi', '-p', prompt],
    quit: '/quit',
    logsQuitAsStop: true,
    read: (path) => call('read', { path }),
    edit: (path, oldText, newText) => call('edit', { path, edits: [{ oldText, newText }] }),
  },
  hooks: { summary: (say) => ({ say }), fullContext: 125_000, keepsPrompts: false, lateBy: 0, lateAfterPrompt: 0 },
  mcp: {
    register: (rig, [command, ...args]) =>
      rig.write('.pi/agent/mcp.json', { mcpServers: { carryover: { command, args, exposure: 'direct' } } }),
    call: (tool, input) => call(`mcp__carryover__${tool}`, input),
  },
}
