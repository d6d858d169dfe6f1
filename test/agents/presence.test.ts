import { expect, test } from 'vitest'
import { presenceByProgram } from '../../src/main/agents/common/presence'

const here = (startedAt) => ({ cwd: '/work/garden', args: ['agent'], startedAt })
const elsewhere = (startedAt, ...args) => ({ cwd: '/else', args: ['agent', ...args], startedAt })

test.each([
  ['the oldest in the workspace', [here(900), here(500), elsewhere(100)], 500],
  ['a server elsewhere, if it is older', [here(900), elsewhere(100, 'serve')], 100],
  ['none, if one start time cannot be had', [here(900), here(null)], undefined],
])('the start time that counts is that of %s', (_rule, list, since) => {
  const processes = { all: () => list.map((each, index) => ({ pid: 100 + index, ...each })) }
  const isServer = (args) => args.includes('serve')
  const presence = presenceByProgram(processes, { workspace: '/work/garden' }, /^agent$/, isServer)
  expect([presence.live, presence.since]).toEqual(['unknown', since])
})
