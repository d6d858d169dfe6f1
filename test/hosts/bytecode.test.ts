import { spawnSync } from 'node:child_process'
import { cpSync, readdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { carryover, envOf } from '../support/command'
import { scratchFolder } from '../support/files'
import { RULE, scene } from '../support/scene'

const SPY = `const vm = require('node:vm')
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options)
    console.error(this.cachedDataRejected ? 'refused' : 'taken')
  }
}`

test('V8 takes the bytecode that the build made', () => {
  const { home } = scene()
  writeFileSync(join(home, 'spy.cjs'), SPY)
  const { stderr } = carryover(home, ['list'], { env: { NODE_OPTIONS: '--require ./spy.cjs' } })
  expect(new Set(stderr.trim().split('\n'))).toEqual(new Set(['taken']))
})

test.each([
  ['cut short', (file) => truncateSync(file, 200)],
  ['from another V8', (file) => writeFileSync(file, 'something else '.repeat(99))],
])('with bytecode that is %s the command runs from its source', (_, damage) => {
  const { home, id } = scene()
  const copy = scratchFolder()
  cpSync('out/main', copy, { recursive: true })
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction')
  const files = readdirSync(copy).filter((name) => name.endsWith('.bytecode'))
  for (const name of files) damage(join(copy, name))
  const { stdout } = spawnSync(process.execPath, [join(copy, 'cli.js'), 'handoff', id], { env: envOf(home) })
  expect(files.length).toBeGreaterThan(0)
  expect(stdout.toString()).toContain(RULE)
})
