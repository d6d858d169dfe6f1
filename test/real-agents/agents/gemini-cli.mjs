import { FIRST_REPLY } from '../project.mjs'
import { call } from './call.mjs'

export const geminiCli = {
  id: 'gemini-cli',
  package: '@google/gemini-cli',
  version: '0.72.0',
  command: 'gemini',
  program: '.bin/gemini',
  configure(rig, url) {
    rig.write('.gemini/trustedFolders.json', { [rig.workspace]: 'TRUST_FOLDER' })
    rig.write('.gemini/settings.json', {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      model: { name: 'gemini-2.5-pro' },
      tools: { allowed: ['run_shell_command'] },
    })
    return { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: url }
  },
  purposeOf: ({ systemInstruction }) =>
    JSON.stringify(systemInstruction ?? '').includes('<state_snapshot>') ? 'summary' : 'step',
  start: (rig, prompt) => rig.open('gemini', '-i', prompt),
  async paste(rig, prompt) {
    // It takes a prompt while it is still loading the history, and then sends it without.
    await rig.see(new RegExp(`${FIRST_REPLY}[^]*Type your message`))
    await rig.until('the session to load', async () => !/Resuming session/.test(await rig.screen()))
    await rig.paste(prompt)
  },
  shell: (command) => call('run_shell_command', { command }),
  hooks: {
    summary: (say) => ({ say: `<state_snapshot>${say}</state_snapshot>` }),
    fullContext: 900_000,
    // Only turns before the present one are summarised.
    keepsOpenTurn: true,
    keepsPrompts: false,
    lateBy: 1,
    lateAfterPrompt: 0,
  },
  mcp: {
    register: (rig, server) => rig.run('gemini', 'mcp', 'add', '--scope', 'user', '--trust', 'carryover', ...server),
    call: (tool, input) => call(`mcp_carryover_${tool}`, input),
  },
}
