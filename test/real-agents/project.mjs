// The small project that every agent works on, and what the person and the model say about it.
export const RULE = 'Never add a dependency to this project.'
export const REQUEST = `Make invoice totals round to whole cents in total.js. ${RULE}`
export const FAILING_TEST = 'sums three lines of ten cents'
export const CHECK = 'node --test'
/** Leaves this ignored file to show that it began, and runs until that is removed. */
export const SLOW_COMMAND = 'sh migrate.sh --all'
export const SLOW_COMMAND_BEGAN = 'migration.log'
export const FIRST_REPLY = 'I will see what the suite says today.'
export const LOSSY_SUMMARY = 'The user wants invoice totals rounded in total.js. I looked around. Next: edit total.js.'

export const FILES = {
  'total.js': 'exports.total = (lines) => lines.reduce((sum, price) => sum + price, 0)\n',
  'total.test.js': `const assert = require('node:assert')
const { test } = require('node:test')
const { total } = require('./total')

test('is zero with no lines', () => assert.strictEqual(total([]), 0))
test('${FAILING_TEST}', () => assert.strictEqual(total([0.1, 0.1, 0.1]), 0.3))
`,
  'migrate.sh': `touch ${SLOW_COMMAND_BEGAN}\nwhile [ -e ${SLOW_COMMAND_BEGAN} ]; do sleep 1; done\n`,
  '.gitignore': '*.log\n',
}
