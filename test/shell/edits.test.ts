import { expect, test } from 'vitest'
import { editsOf } from '../../src/main/shell'
import { patch, remove, write } from '../support/work'

const changed = (path) => ({ type: 'patch', path, hunks: [] })
const moved = (path, movedTo) => ({ ...changed(path), movedTo })

test.each([
  ["sed -i 's/a/b/' a.ts b.ts", [changed('a.ts'), changed('b.ts')]],
  ["sed -i '' -e 's/a/b/' -e \"s/$x/y/\" a.ts", [changed('a.ts')]],
  ["sed -E -i.bak 's/a/b/' a.ts", [changed('a.ts')]],
  ["perl -0pi -e 's/a/b/' a.ts", [changed('a.ts')]],
  ["cd src && cat > ../a.ts <<'EOF'\nlet $a\nEOF", [write('a.ts', 'let $a\n')]],
  ['cat <<EOF > a.ts\nlet $a\nEOF', [changed('a.ts')]],
  ['cat <<EOF | sudo tee a.conf >/dev/null\nx\nEOF', [write('a.conf', 'x\n')]],
  ['echo dist >> .gitignore', [patch('.gitignore', '', 'dist')]],
  ["printf 'a\\nb\\n' > a.txt", [write('a.txt', 'a\nb\n')]],
  ['{ echo a; echo b; } > a.txt', [changed('a.txt')]],
  ['make 2> err.log | tee out.log', [changed('err.log'), changed('out.log')]],
  ['git mv a.ts b.ts', [moved('a.ts', 'b.ts')]],
  ['mv a.ts b.ts lib', [moved('a.ts', 'lib/a.ts'), moved('b.ts', 'lib/b.ts')]],
  ['mkdir -p lib && mv a.ts lib', [moved('a.ts', 'lib/a.ts')]],
  ['mv a.ts lib', [remove('a.ts')]],
  ['mv src/a.ts .', [moved('src/a.ts', 'a.ts')]],
  ['cp a.ts b.ts; touch "c d.ts"', [changed('b.ts'), changed('c d.ts')]],
  ['(cd a && rm -rf -- old/); git -C b rm x.ts', [remove('a/old'), remove('b/x.ts')]],
  ['rm app/[id]/page.tsx', [remove('app/[id]/page.tsx')]],
  ["cd a && apply_patch <<'P'\n*** Begin Patch\n*** Delete File: x\n*** End Patch\nP", [remove('a/x')]],
  [
    "git apply <<'P'\ndiff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n k\n-a\n+b\ndiff --git a/y b/y\n--- /dev/null\n+++ b/y\n@@ -0,0 +1 @@\n+c\nP",
    [patch('x', 'k\na', 'k\nb'), write('y', 'c\n')],
  ],
  ["@'\nrm it's\n'@ | Set-Content -Encoding utf8 src\\a.ts", [changed('src/a.ts')]],
  ['Remove-Item -Recurse -Force .\\old; del /q C:\\shop\\a.ts', [remove('old'), remove('C:/shop/a.ts')]],
])('%j', (line, expected) => expect(editsOf(line)).toEqual(expected))

test.each([
  "sed 's/a/b/' a.ts",
  'rm $FILE *.log ~ann/x {a,b}.ts',
  'cd "$DIR" && rm a.ts',
  'cd - && rm a.ts',
  'git rm --cached a.ts',
  'git rm -n a.ts',
  'make > /dev/null 2>&1',
  'dir >nul',
  'echo "a > b"; [[ a > b ]]',
  'test -f a || touch a',
  'if false; then rm a; fi',
  'tidy() { rm a; }',
  'cp -r a b',
  "cat <<'EOF'\nrm a\nEOF",
])('%j names no edit', (line) => expect(editsOf(line)).toEqual([]))
