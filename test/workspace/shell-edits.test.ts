import { expect, test } from 'vitest'
import { edit, run, write } from '../support/work'
import { GUARD, guarded, project, shell } from './project'
import { inspectSession, verdictsIn } from './session'

const FILE = 'src/price.js'
const SED = `sed -i.local 's/item.name/item.title/' ${FILE}`
const COMMIT = 'git add -A; git commit -qm Work'

test.each([
  [SED, ':', { [FILE]: 'present' }],
  [SED, COMMIT, { [FILE]: 'committed' }],
  [SED, 'git stash -q', { [FILE]: 'missing' }],
  [`sed -i.local 's/absent/x/' ${FILE}`, ':', {}],
  ["cat > a.txt <<'END'\nsome text\nEND", ':', { 'a.txt': 'present' }],
  ["cat > a.txt <<'END'\nsome text\nEND", 'echo other >a.txt', { 'a.txt': 'altered' }],
  ['echo some text > a.txt', 'rm a.txt', { 'a.txt': 'missing' }],
  [`echo '// end' | tee -a ${FILE}`, 'echo >b.txt', { [FILE]: 'present', 'b.txt': 'unclaimed' }],
  ['cd src && mv price.js cost.js', ':', { 'src/cost.js': 'present' }],
  [`sed 's/sum/all/' ${FILE} > t.js && mv t.js ${FILE}`, ':', { [FILE]: 'present' }],
  ['mv src lib', ':', { 'lib/price.js': 'present' }],
  ['git mv src lib', COMMIT, { 'lib/price.js': 'committed' }],
  [`D=src; F="$D/price.js"; echo '// end' >>"$F"`, ':', { [FILE]: 'present' }],
  ['export D=src && cd $D && cp price.js cost.js', ':', { 'src/cost.js': 'present' }],
  ['F=a.txt; F=$(echo b.txt); echo text >$F', ':', { 'b.txt': 'unclaimed' }],
  ['rm -r src', ':', { [FILE]: 'present' }],
  ['rm -r src', COMMIT, { [FILE]: 'committed' }],
  [`rm ${FILE}`, 'git checkout -q .', { [FILE]: 'missing' }],
  ['rm -rf build', 'mkdir build; echo >build/a.js', {}],
  ['ls > out.local', ':', {}],
  ['ls > out.txt; rm out.txt', ':', {}],
  ['for f in src/*.js; do echo >>$f; done', ':', { [FILE]: 'unclaimed' }],
])('%j, then %j', async (command, later, expected) => {
  const folder = project()
  shell(folder, `(${command}\n); ${later}`)
  expect(await verdictsIn(folder, [run(command)])).toEqual(expected)
})

test.each([
  ['a line that failed after its edit', [run(`${SED} && npm test`, 'failed')], 'present'],
  ['an edit that failed by itself', [run(SED, 'failed')], 'unclaimed'],
  ['one with a semicolon in its script', [run(`sed -i 's/a/b/;s/c/d/' ${FILE}`, 'failed')], 'unclaimed'],
  ['an edit that the shell rewrote', [edit(write(FILE, 'first draft\n')), run(SED)], 'present'],
  [
    'a shell that stood in a subfolder',
    [{ ...run(''), action: { type: 'command', command: 'sed -i s/a/b/ price.js', folder: 'src' } }],
    'present',
  ],
  ['a removal in another project', [edit(GUARD), run('rm -rf /srv/other/src; cd ../other && rm -rf src')], 'present'],
])('%s', async (_name, calls, verdict) => {
  expect(await verdictsIn(guarded(), calls)).toEqual({ [FILE]: verdict })
})

test('a removal in another project does not excuse a lost file', async () => {
  const calls = [edit(write('lib/a.js', 'some text\n')), run('rm -rf /srv/other/lib')]
  expect(await verdictsIn(project(), calls)).toEqual({ 'lib/a.js': 'missing' })
})

test('without git, only an edit makes a check stale, not tidying up', async () => {
  const isStale = async (command) =>
    (await inspectSession('/gone/shop', [run('npm test'), run(command)])).commands[0].stale
  expect([await isStale(SED), await isStale('rm -rf dist; ls >/tmp/out.txt')]).toEqual([true, false])
})

test.each([
  ['/home/ann/gone-shop', 'cd ~/gone-shop/src && sed -i s/a/b/ price.js', [FILE]],
  ['/Users/ann/gone-shop', `sed -i '' s/a/b/ "$HOME/gone-shop/${FILE}"`, [FILE]],
  ['/home/ann/gone-shop', `cd ~/other && sed -i s/a/b/ ${FILE}`, []],
  ['/gone/shop', `cd ~/shop && sed -i s/a/b/ ${FILE}`, []],
])('in %s, %j', async (folder, command, paths) => {
  expect(Object.keys(await verdictsIn(folder, [run(command)]))).toEqual(paths)
})
