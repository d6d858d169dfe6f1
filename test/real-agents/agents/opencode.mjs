import { FIRST_REPLY } from '../project.mjs'
import { call } from './call.mjs'

export const opencode = {
  id: 'opencode',
  package: 'opencode-ai',
  version: '1.19.5',
  command: 'opencode',
  program: `opencode-linux-${process.arch}/bin/opencode`,
  configure(rig, url) {
    const local = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
      models: { scripted: { limit: { context: 128_000, output: 8000 } } },
    }
    rig.write('.config/opencode/opencode.json', {
      model: 'local/scripted',
      autoupdate: false,
      // By default a session as short as these would be kept whole through a compaction.
      compaction: { preserve_recent_tokens: 100 },
      share: 'disabled',
      enabled_providers: ['local'],
      provider: { local },
    })
    return {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
    }
  },
  purposeOf: ({ tools, messages }) =>
    tools?.length ? 'step' : /title generator/i.test(JSON.stringify(messages[0])) ? 'other' : 'summary',
  start: (rig, prompt) => rig.open('opencode', '--prompt', prompt),
  async paste(rig, prompt) {
    await rig.see(new RegExp(FIRST_REPLY))
    await rig.paste(prompt)
  },
  shell: (command) => call('bash', { command }),
  hooks: {
    summary: (say) => ({ say: `## Objective\n${say}` }),
    fullContext: 125_000,
    keepsPrompts: false,
    lateBy: 0,
    lateAfterPrompt: 0,
  },
  mcp: {
    register: (rig, command) =>
      rig.write('.config/opencode/opencode.jsonc', { mcp: { carryover: { type: 'local', command } } }),
    call: (tool, input) => call(`carryover_${tool}`, input),
  },
}
