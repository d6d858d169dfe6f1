import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder, writeFiles } from './support/files'

const REFUSED = [
  ['main/hosts/cli', '../../tasks/task-list'],
  ['main/hosts/cli', '../../tasks/operations/notes'],
  ['main/hosts/cli', '../../store/user-data'],
  ['main/hosts/cli', '../../agents/codex'],
  ['main/hosts/web', 'electron'],
  ['main/hosts/desktop', '../../tasks/live/api'],
  ['main/hosts/desktop', '../../agents/codex'],
  ['main/hooks', '../tasks'],
  ['main/hooks', '../tasks/task-list'],
  ['main/tasks', '../agents/codex'],
  ['main/tasks', '../agents/codex/decoder'],
  ['main/tasks', '../hosts/pages'],
  ['main/agents/codex', '../../analysis/steps'],
  ['main/analysis', 'node:fs'],
  ['main/analysis', 'node:fs/promises'],
  ['main/handoff', '../agents'],
  ['main/log-io', '../agents/agent'],
  ['main/log-io', '../agents'],
  ['main/model', '../log-io/json'],
  ['main/model', 'node:fs'],
  ['preload', '../main/model/log'],
  ['renderer', 'electron'],
  ['shared', '../main/model/log'],
]
const ALLOWED = [
  ['main/hosts/cli', '../../tasks'],
  ['main/hosts/desktop', 'electron'],
  ['main/tasks', '../agents'],
  ['main/tasks', '../agents/agent'],
  ['main/log-io', '../model/log'],
  ['main/model', '../../shared/source'],
]

test('the linter refuses imports across layers, and a circle even of types', () => {
  const cases = [...REFUSED, ...ALLOWED]
  const folder = writeFiles(scratchFolder(), {
    'biome.json': readFileSync('biome.json', 'utf8'),
    'package.json': '{}',
    'src/main/a.ts': "import type { B } from './b'\nexport type A = B[]\n",
    'src/main/b.ts': "import type { A } from './a'\nexport type B = { a: A }\n",
    ...Object.fromEntries(
      cases.map(([from, to], n) => [
        join('src', from, `case-${n}.ts`),
        `import * as it from '${to}'\nconsole.log(it)\n`,
      ]),
    ),
  })
  const args = [resolve('node_modules/@biomejs/biome/bin/biome'), 'lint', '--vcs-enabled=false', '--reporter=github']
  const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' })
  const refused = cases.filter((_, n) => new RegExp(`noRestrictedImports.*case-${n}\\.ts`).test(stdout))
  expect(refused).toEqual(REFUSED)
  expect(stdout).toMatch(/noImportCycles.*a\.ts/)
})
