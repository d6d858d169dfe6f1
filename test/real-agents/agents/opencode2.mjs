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
  shell: (command) => call('shell', { command }),
}
