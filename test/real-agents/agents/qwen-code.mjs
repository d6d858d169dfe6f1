import { call } from './call.mjs'

const SETTINGS = {
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  security: { auth: { selectedType: 'openai' } },
  ui: { enableFollowupSuggestions: false },
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
  model: { generationConfig: { contextWindowSize: 128_000 } },
}
const configure = (rig, approvalMode) =>
  rig.write('.qwen/settings.json', {
    ...SETTINGS,
    tools: { approvalMode, todoWrite: { enabled: true } },
    permissions: { allow: ['Bash(node *)'] },
  })

export const qwenCode = {
  id: 'qwen-code',
  package: '@qwen-code/qwen-code',
  version: '0.24.4',
  command: 'qwen',
  program: '.bin/qwen',
  configure(rig, url) {
    configure(rig, 'yolo')
    return { OPENAI_API_KEY: 'dummy', OPENAI_BASE_URL: `${url}/v1`, OPENAI_MODEL: 'scripted' }
  },
  purposeOf({ messages, tools }) {
    if (JSON.stringify([messages[0], messages.at(-1)]).includes('<state_snapshot>')) return 'summary'
    return tools?.length > 1 ? 'step' : 'other'
  },
  start: (rig, prompt) => rig.open('qwen', '-i', prompt),
  shell: (command) => call('run_shell_command', { command, is_background: false }),
  endings: {
    read: (file_path) => call('read_file', { file_path }),
    edit: (file_path, old_string, new_string) => call('edit', { file_path, old_string, new_string }),
    subagent: (prompt) =>
      call('agent', { description: 'Round it', prompt, subagent_type: 'general-purpose', run_in_background: false }),
    todo: (content) => call('todo_write', { todos: [{ id: '1', content, status: 'pending' }] }),
    headless: (prompt) => ['qwen', '-p', prompt],
    askFirst(rig) {
      configure(rig, 'auto-edit')
      return /Allow execution/
    },
  },
  hooks: {
    // It takes what the summary's request held for the space that was freed.
    summary: (say) => ({ say: `<state_snapshot>${say}</state_snapshot>`, tokens: 90_000 }),
    command: '/compress',
    fullContext: 100_000,
    keepsPrompts: false,
    lateBy: 1,
    lateAfterPrompt: 0,
  },
  mcp: {
    register: (rig, server) => rig.run('qwen', 'mcp', 'add', '--scope', 'user', '--trust', 'carryover', ...server),
    call: (tool, input) => call(`mcp__carryover__${tool}`, input),
  },
}
