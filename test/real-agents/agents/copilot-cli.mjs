import { call } from './call.mjs'

export const copilotCli = {
  id: 'copilot-cli',
  package: '@github/copilot',
  version: '1.0.102',
  command: 'copilot',
  program: '.bin/copilot',
  configure(rig, url) {
    rig.write('.copilot/config.json', { trustedFolders: [rig.workspace] })
    return {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_ALLOW_ALL: 'true',
      COPILOT_MODEL: 'claude-sonnet-4.5',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      // It goes by its own count of tokens, and not by the model's.
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '42000',
    }
  },
  purposeOf({ tools }, headers) {
    if (headers['x-interaction-type'] === 'conversation-compaction') return 'summary'
    return tools?.length ? 'step' : 'other'
  },
  // It takes a killed process that nobody has reaped for a live one.
  questions: [{ asks: /1\. Resume anyway/, keys: ['Enter'] }],
  start: (rig, prompt) =>
    rig.open(...(rig.flags ? ['-u', 'COPILOT_ALLOW_ALL'] : []), 'copilot', ...(rig.flags ?? []), '-i', prompt),
  shell: (command) => call('bash', { command, description: 'Run a command', initial_wait: 600 }),
  endings: {
    read: (path) => call('view', { path }),
    edit: (path, old_str, new_str) => call('edit', { path, old_str, new_str }),
    subagent: (prompt) =>
      call('task', { name: 'rounder', agent_type: 'general-purpose', description: 'Round it', prompt, mode: 'sync' }),
    todo: (title) =>
      call('sql', { description: 'Plan', query: `insert into todos (id, title) values ('a', '${title}')` }),
    headless: (prompt) => ['copilot', '-p', prompt],
    backgroundsOnPrompt: true,
    logsApprovals: true,
    stopKeys: ['Escape', 'Escape'],
    askFirst(rig) {
      rig.flags = ['--allow-tool=write', '--allow-tool=shell(node:*)']
      return /Do you want to run/
    },
  },
  hooks: { summary: (say) => ({ say }), keepsPrompts: true, lateBy: 1, lateAfterPrompt: 0, inBackground: true },
  mcp: {
    register: (rig, server) => rig.run('copilot', 'mcp', 'add', 'carryover', '--', ...server),
    call: (tool, input) => call(`carryover-${tool}`, input),
  },
}
