import { expect, test } from 'vitest'
import { foldDelivery, NO_DELIVERY } from '../../src/main/analysis/delivery'
import { foldProgress, NO_PROGRESS } from '../../src/main/analysis/interruption'
import { analyseLog } from '../../src/main/tasks/reading/whole-log'
import { fakeSecret } from '../handoff/reports'
import { stepsOf } from '../support/steps'
import { editText, STORES, sampleOf } from '../support/stores'

const TOKEN = fakeSecret('ghp_')

test('a secret that streams in pieces is masked whole', () => {
  const pieces = `Use ${TOKEN} for now`.match(/.{1,3}/g).map((text) => ({ kind: 'reply-delta', text }))
  expect(stepsOf(pieces).reduce(foldProgress, NO_PROGRESS).partialReply).toBe('Use [masked] for now')
})

test('a failure is masked though a pipe made its run pass', () => {
  const steps = stepsOf([
    { kind: 'call', id: 'a', tool: 'Bash', action: { type: 'command', command: 'npm test | tail -50' } },
    { kind: 'result', id: 'a', outcome: 'passed', output: `✖ logs in with ${TOKEN} (1ms)\nℹ fail 1` },
  ])
  expect(steps[1].run.failures).toMatchObject([{ name: 'logs in with [masked]' }])
})

test('the subject that a commit printed is masked before it is kept', () => {
  const steps = stepsOf([
    { kind: 'call', id: 'a', tool: 'Bash', action: { type: 'command', command: 'git commit -F message' } },
    { kind: 'result', id: 'a', outcome: 'passed', output: `[main 1a2b3c4] Rotate ${TOKEN}` },
  ])
  expect(steps.reduce(foldDelivery, NO_DELIVERY).commits).toMatchObject([{ subject: 'Rotate [masked]' }])
})

test('masking does not change the fingerprint', async () => {
  const sample = sampleOf(STORES[0])
  editText(sample, (text) => text.replace(/cents|npm test|=> sum/g, `$& ${TOKEN}`))
  const [masked, revealed] = await Promise.all(
    [false, true].map((reveals) => analyseLog(sample.log(), null, null, { reveals })),
  )
  expect(masked.identity.opening).not.toBe(revealed.identity.opening)
  expect(masked.fingerprint).toEqual(revealed.fingerprint)
})
