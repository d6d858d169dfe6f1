import { expect, test } from 'vitest'
import { failedTurn } from '../../src/main/agents/common/endings'

test.each([
  ['The request body is not valid JSON: no low surrogate in string', false],
  ['API key not valid', null],
])('a request refused with status 400 and "%s"', (message, retryHelps) => {
  expect(failedTurn(message, null, 400).error.retryHelps).toBe(retryHelps)
})
