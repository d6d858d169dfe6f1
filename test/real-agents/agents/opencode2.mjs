import { call } from './call.mjs'
import { opencode } from './opencode.mjs'

const asksForSummary = ({ messages }) => /structured summary/.test(JSON.stringify(messages.at(-1)))

export const opencode2 = {
  ...opencode,
  id: 'opencode2',
  agent: 'opencode',
  package: '@opencode/cli',
  version: '2.2.5',
  program: `@opencode/cli-linux-${process.arch}/bin/opencode`,
  purposeOf: (body) => (asksForSummary(body) ? 'summary' : body.tools?.length ? 'step' : 'other'),
  resumesItself: true,
  paste: (rig, prompt) => rig.paste(prompt),
  shell: (command) => call('shell', { command }),
  mcp: {
    ...opencode.mcp,
    list: () => call('execute', { code: "return await search({ query: 'carryover' })" }),
    call: (tool, input) => call('execute', { code: `return await tools.carryover.${tool}(${JSON.stringify(input)})` }),
  },
  endings: {
    read: (path) => call('read', { path }),
    edit: (path, oldString, newString) => call('edit', { path, oldString, newString }),
    subagent: (prompt) => call('subagent', { agent: 'general', description: 'Round it', prompt }),
    headless: (prompt) => ['opencode', 'run', prompt],
    stopKeys: ['Escape', 'Escape'],
    askFirst(rig) {
      rig.write('.config/opencode/opencode.jsonc', { permission: { bash: { 'sh *': 'ask' } } })
      return /Permission required/
    },
  },
}
