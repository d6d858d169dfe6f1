import fc from 'fast-check'
import { expect, test } from 'vitest'
import { editsOf, onlyReads, readsOf, safeCheck, searches, sideEffectsOf, undoes } from '../../src/main/shell'
import { readLine } from '../../src/main/shell/line'

const programs = (line) =>
  readLine(line).commands.map(({ program, folder }) => (folder.path ? `${folder.path}:${program}` : program))

test.each([
  ['echo "a; rm b" \'&& c\' # ; d', ['echo']],
  ["git commit -m \"$(cat <<'EOF'\nIt's done (npm test)\nEOF\n)\" && git push", ['cat', 'git', 'git']],
  ['cat <<A <<-B\nrm x\nA\n\trm y\n\tB\nls', ['cat', 'ls']],
  ['(cd api && make); ls', ['cd', 'api:make', 'ls']],
  ['{ cd api; make; } && ls', ['cd', 'api:make', 'api:ls']],
  ['pushd a; cd ../b; ls; popd; ls', ['pushd', 'a:cd', 'b:ls', 'b:popd', 'ls']],
  ['bash -lc \'cd a && sh -c "CI=1 timeout 5 npx jest"\'', ['cd', 'a:jest']],
  ['bash <<EOF\nmake\nEOF', ['make']],
  ['for f in a b; do wc $f; done | sort', ['wc', 'sort']],
  ['case $1 in a) ls;; b) pwd;; esac', ['ls', 'pwd']],
  ['diff <(ls a) `pwd`', ['ls', 'pwd', 'diff']],
  ['echo $((1 << 2)) \\\n  more\nls', ['echo', 'ls']],
  ['cmd /c "cd /d C:\\shop & npm.cmd test"', ['cd', 'C:/shop:npm']],
  ['Set-Location web; & "C:\\Program Files\\nodejs\\node.exe" --test 2>$null', ['set-location', 'web:node']],
])('what runs in %j', (line, expected) => expect(programs(line)).toEqual(expected))

test.each([
  ['ls -la && git -C api status | head', true],
  ["sed -n '1,20p;/a/,/b/p' a.ts 2>/dev/null", true],
  ["awk '$1 > 3 {print $2}' a", true],
  ['grep "a > b; rm c" x', true],
  ['git branch -a; git stash list; git config user.name', true],
  ['Get-ChildItem src | Select-String total', true],
  ['cat a > b', false],
  ['(cat a) > b', false],
  ['echo $(rm a)', false],
  ['find . -name x -delete', false],
  ['ls | xargs rm', false],
  ["sed -n 'w out' a", false],
  ["sed -ni 'p' a", false],
  ['sort -o a a', false],
  ['git branch -D old', false],
  ['git config user.name Ann', false],
  ['git diff --output=x', false],
  ['npm test', false],
  ['echo "open', false],
])('%j only reads: %s', (line, expected) => expect(onlyReads(line)).toBe(expected))

test.each([
  ['cat a.ts ./b.ts', ['a.ts', 'b.ts']],
  ["cd src && nl -ba a.ts | sed -n '1,9p'", ['src/a.ts']],
  ['head -n 5 "my file.md"; tail -20 b.log', ['my file.md', 'b.log']],
  ['Get-Content -TotalCount 5 src\\a.ts', ['src/a.ts']],
  ['cat a.ts | wc -l', []],
  ['cat a.ts > b.ts', []],
  ['cat *.ts $FILE', []],
  ["sed -i 's/a/b/' a.ts", []],
])('%j prints %j', (line, expected) => expect(readsOf(line)).toEqual(expected))

test('a filter is no search', () => {
  expect(['cd a && grep -rn x .', 'git grep x', 'make | rg x', 'echo "; find"'].map(searches)).toEqual([
    true,
    true,
    false,
    false,
  ])
})

test.each([
  ['git stash -u && npm test', ['git stash -u']],
  ['git stash; npm test; git stash pop', []],
  ['sudo chmod -x .git/hooks/pre-commit', ['chmod -x .git/hooks/pre-commit']],
  ['git -C api config core.hooksPath /dev/null', ['git -C api config core.hooksPath /dev/null']],
  ['git config user.name 2>/dev/null; git stash list', []],
  ['git init x && git config user.name Ann', []],
  ['git commit -m "then; git stash"', []],
])('%j leaves %j', (line, expected) => expect(sideEffectsOf(line)).toEqual(expected))

test.each([
  ['git stash pop', 'git stash -u', true],
  ['git stash && make; git stash pop', 'git stash -u', false],
  ['cd .git/hooks && chmod +x pre-commit', 'chmod -x .git/hooks/pre-commit', true],
  ['chmod +x run.sh', 'chmod -x .git/hooks/pre-commit', false],
  ['git config --unset core.hooksPath', 'git config core.hooksPath /dev/null', true],
  ['git config --unset user.name', 'git config core.hooksPath /dev/null', false],
  ['mv .env.bak .env', 'mv .env .env.bak', true],
])('%j undoes %j: %s', (line, effect, expected) => expect(undoes(line, effect)).toBe(expected))

test('any text gets an answer, and a safe check is one command that is safe by itself', () => {
  const piece = fc.constantFrom(
    ..."npm test|rm x|cd a|bash -c|\"|'|`|$(|(|)|{|}|<<E|E|\n|\\|;|&&|>|<|&|@'|${|$|if|done| ".split('|'),
    '|',
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), fc.constantFrom('', ' '), (pieces, glue) => {
      const line = pieces.join(glue)
      for (const read of [onlyReads, readsOf, editsOf, sideEffectsOf]) read(line)
      const check = safeCheck(line)
      if (check) expect([programs(check.command), safeCheck(check.command)?.command]).toEqual([['npm'], check.command])
    }),
    { seed: 7, numRuns: 5000 },
  )
})

test.each(['$('.repeat(50_000), '('.repeat(50_000), 'ls;'.repeat(50_000)])(
  'a line too large to follow is not vouched for (%#)',
  (line) => {
    expect([onlyReads(line), safeCheck(`npm test; ${line}`)]).toEqual([false, null])
  },
)
