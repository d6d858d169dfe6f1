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
    rig.write('.config/opencode/config.json', {
      model: 'local/scripted',
      autoupdate: false,
      share: 'disabled',
      enabled_providers: ['local'],
      provider: { local },
    })
    return {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_PURE: '1',
      npm_config_offline: 'true',
    }
  },
  purposeOf: ({ tools }) => (tools?.length ? 'step' : 'other'),
  start: (rig, prompt) => rig.open('opencode', '--prompt', prompt),
  async paste(rig, prompt) {
    await rig.see(new RegExp(FIRST_REPLY))
    await rig.paste(prompt)
  },
  shell: (command) => call('bash', { command }),
  mcp: {
    register: (rig, command) =>
      rig.write('.config/opencode/opencode.json', { mcp: { carryover: { type: 'local', command } } }),
    call: (tool, input) => call(`carryover_${tool}`, input),
  },
}
