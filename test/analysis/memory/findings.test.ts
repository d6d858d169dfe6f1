import { expect, test } from 'vitest'
import type { Failure } from '../../../src/shared/work'
import { check, failing, fails, type Line, shell, textsOf, user, view } from './session'

const TAX = failing('test_tax', 'AssertionError: 19 != 20', 'tests/test_tax.py:8')
const TYPO: Failure = { kind: 'diagnostic', name: 'undefined: totl', error: null, location: 'sum.go:4' }

test('a failure is kept with its error, place and command', () => {
  expect(view(check('pytest 2>&1 | tail -20', [TAX])).facts).toMatchObject([
    { kind: 'failing-test', text: 'test_tax', location: 'tests/test_tax.py:8', source: { record: 1 } },
    { kind: 'error', text: 'AssertionError: 19 != 20', context: 'test_tax' },
    { kind: 'check', text: 'pytest' },
  ])
})

test('a compiler error stands until the build passes', () => {
  const broken = check('go build ./...', [TYPO])
  expect(textsOf([broken], 'error')).toEqual(['undefined: totl'])
  expect(textsOf([broken, check('go build ./...')], 'error')).toEqual([])
})

test.each<[string, Line[], string[]]>([
  ['stands if nothing has been done since', [], ['! [rejected] main']],
  ['stands past a look around', [shell('git log -3')], ['! [rejected] main']],
  ['goes once another command has passed', [shell('git pull --rebase')], []],
  ['goes once the person has spoken', [user('Leave that and fix the header.')], []],
])('the error of a command that is no check %s', (_name, later, errors) => {
  expect(textsOf([fails('git push', '! [rejected] main'), ...later], 'error')).toEqual(errors)
})

test.each<[string[], string[]]>([
  [['git stash && npm test'], ['git stash']],
  [['git stash', 'git stash pop'], []],
  [['cd /tmp/try && git init -q && git config user.name Probe'], []],
  [['git config core.hooksPath none && git init sub'], ['git config core.hooksPath none']],
  [['git stash list', 'git config user.name'], []],
  [['chmod -x hooks/pre-push', 'chmod +x build.sh'], ['chmod -x hooks/pre-push']],
  [['chmod -x hooks/pre-push', 'chmod +x hooks/pre-push'], []],
])('after %j the side effects are %j', (commands, effects) => {
  expect(textsOf(commands.map(shell), 'side-effect')).toEqual(effects)
})
