// What is known about programs by name.
import type { CheckKind } from '../../shared/work'

/** A project's own `test` script is taken to run the test runners of its family. `any` is for make and its like. */
export type Family = 'js' | 'python' | 'ruby' | 'php' | 'other' | 'any'

const names = (list: string): string[] => list.trim().split(/\s+/)
export const setOf = (list: string): Set<string> => new Set(names(list))

const CHECKER_ROWS: [CheckKind, Family, string][] = [
  ['test', 'js', 'vitest jest mocha _mocha ava tap tape jasmine karma uvu node:--test tsx:--test bun:test deno:test'],
  ['test', 'js', 'playwright:test cypress:run ng:test react-scripts:test'],
  ['test', 'python', 'pytest py.test unittest nose2 nosetests tox nox behave manage.py:test setup.py:test'],
  ['test', 'ruby', 'rspec cucumber rails:test'],
  ['test', 'php', 'phpunit pest artisan:test'],
  ['test', 'other', 'go:test gotestsum ginkgo cargo:test cargo:t cargo:nextest dotnet:test ctest prove bats'],
  ['test', 'other', 'swift:test mix:test dart:test flutter:test bazel:test zig:test meson:test cabal:test stack:test'],
  ['build', 'js', 'tsc tsgo vue-tsc svelte-check webpack rollup esbuild tsup vite:build next:build nuxt:build'],
  ['build', 'js', 'astro:build ng:build electron-vite:build react-scripts:build deno:check'],
  ['build', 'python', 'py_compile compileall'],
  ['build', 'other', 'go:build cargo:build cargo:b cargo:check cargo:c rustc dotnet:build msbuild javac kotlinc'],
  ['build', 'other', 'gcc g++ cc c++ clang clang++ ninja cmake:--build swift:build mix:compile bazel:build zig:build'],
  ['build', 'other', 'flutter:build cabal:build stack:build meson:compile'],
  ['lint', 'js', 'eslint oxlint stylelint biome:check biome:lint biome:ci prettier:--check next:lint deno:lint'],
  ['lint', 'python', 'mypy pyright basedpyright pylint flake8 pyflakes ruff:check ruff:--check black:--check ty:check'],
  ['lint', 'ruby', 'rubocop standardrb'],
  ['lint', 'php', 'phpstan psalm phpcs'],
  ['lint', 'other', 'go:vet golangci-lint:run staticcheck cargo:clippy cargo:--check shellcheck clang-tidy swiftlint'],
  ['lint', 'other', 'pre-commit:run dart:analyze flutter:analyze mix:credo ktlint actionlint hadolint markdownlint'],
]

/** Keyed by `program`, `program:subcommand` or `program:--flag`. */
export const CHECKERS = new Map(
  CHECKER_ROWS.flatMap(([kind, family, list]) => names(list).map((name) => [name, { kind, family }] as const)),
)

const TASK_RUNNER_ROWS: [Family, string][] = [
  ['js', 'npm pnpm yarn bun turbo nx lerna gulp grunt'],
  ['python', 'poe pdm hatch invoke'],
  ['ruby', 'rake'],
  ['php', 'composer'],
  ['any', 'make gmake just task mise mage mvn mvnw gradle gradlew sbt xcodebuild'],
]

/** Programs whose arguments name tasks. */
export const TASK_RUNNERS = new Map(
  TASK_RUNNER_ROWS.flatMap(([family, list]) => names(list).map((name) => [name, family] as const)),
)

/** Programs that run the rest of their line, as `program` or `program:subcommand`. */
export const WRAPPERS = setOf(`
  env time timeout gtimeout nice nohup sudo exec stdbuf xvfb-run cross-env dotenv c8 nyc npx pnpx bunx uvx corepack
  call npm:exec npm:x pnpm:exec pnpm:dlx yarn:exec yarn:dlx bun:x uv:run poetry:run
  pipenv:run pipx:run conda:run micromamba:run pixi:run rye:run pdm:run hatch:run bundle:exec mise:exec mise:x
  coverage:run go:tool doppler:run op:run infisical:run dotenvx:run`)

export const SHELLS = setOf('sh bash zsh dash fish pwsh powershell cmd')
export const INTERPRETERS = setOf('node tsx ts-node python py ruby php perl')

/** Programs that show text which already exists, so that nothing in their output is a result. */
export const VIEWERS = setOf(`
  cat bat head tail less more sed awk grep egrep fgrep rg ag git gh glab jq yq diff nl tac cut sort uniq strings zcat
  curl wget find xargs journalctl sqlite3 tmux type get-content select-string findstr`)

/** Programs that neither check anything nor print a file. */
export const CHORES = setOf(`
  cd pushd popd ls dir pwd echo printf export set unset source . mkdir rmdir rm cp mv ln touch chmod sleep true false
  exit test [ [[ which command wc tee tr seq date tree stat du df ps kill clear`)

/** Options whose value is the next word, which is therefore no task, subcommand or test path. */
export const TAKES_VALUE = setOf(`
  -C -c -e -f -g -j -k -m -n -o -p -r -t -u -F -run -skip -tags -timeout -count -parallel -pl -coverprofile --prefix --dir
  --cwd --directory --filter --workspace --project --package --with --python --extra --group --config --reporter
  --test-reporter --import --require --loader --timeout --testTimeout --tb --maxfail --grep --example --tests --test
  --testNamePattern --test-name-pattern --features --manifest-path --target --configuration --verbosity --logger
  -project -scheme -workspace -destination -configuration -sdk -resultBundlePath -derivedDataPath -testPlan
  --test-threads --workers --maxWorkers --retries --root --testPathPattern --testPathPatterns --deselect --shard
  --format --signal --ignore --exclude`)
