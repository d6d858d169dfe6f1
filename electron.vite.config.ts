import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'
import { bytecodeFile, scriptOf } from './src/main/hosts/bytecode'
import { setShortRunFlags } from './src/main/hosts/short-run'

/** Names the index, so that nothing worked out by other code is ever read back. */
function digestOfSources(): string {
  const hash = createHash('sha1')
  for (const name of readdirSync('src/main', { recursive: true, encoding: 'utf8' }).sort()) {
    if (name.endsWith('.ts')) hash.update(readFileSync(join('src/main', name)))
  }
  return hash.digest('hex').slice(0, 12)
}

const markAsCommonJs: Plugin = {
  name: 'mark-as-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' })
  },
}

const GETTER = /^Object\.defineProperty\(exports, "([\w$]+)", \{[^{}]+\{\s+return ([\w$]+);\s+\}\s+\}\);/gm
const DEFINITION = /^(?:(?:async )?function\*? |class |var (?=[\w$]+ = ))([\w$]+)/gm

/** The bundler exports through getters, and each use pays for one. What is defined at once needs none: we export no `let`. */
const plainExports: Plugin = {
  name: 'plain-exports',
  renderChunk(code) {
    const defined = new Set([...code.matchAll(DEFINITION)].map(([, name]) => name))
    return code.replace(GETTER, (getter, name, value) => (defined.has(value) ? `exports.${name} = ${value};` : getter))
  },
}

const emitBytecode: Plugin = {
  name: 'emit-bytecode',
  writeBundle({ dir = '' }, bundle) {
    setShortRunFlags()
    for (const name of Object.keys(bundle).filter((each) => each.startsWith('part-'))) {
      const file = join(dir, name)
      // V8 would leave each function until its first call. The flags are saved too, so they are put back first.
      setFlagsFromString('--no-lazy')
      const script = scriptOf(file)
      setFlagsFromString('--lazy')
      writeFileSync(bytecodeFile(file), script.createCachedData())
    }
  },
}

export default defineConfig({
  main: {
    define: { CARRYOVER_BUILD: JSON.stringify(digestOfSources()) },
    plugins: [markAsCommonJs, plainExports, emitBytecode],
    build: {
      // The command runs on plain Node, which is older than Electron's.
      target: 'node20.19',
      rolldownOptions: {
        input: {
          index: 'src/main/hosts/desktop/index.ts',
          cli: 'src/main/hosts/cli/index.ts',
          worker: 'src/main/tracker/worker.ts',
        },
        output: {
          // Node's loader for ES modules would add an eighth to the time of a short command.
          format: 'cjs',
          strict: true,
          // Electron tells the format of its entry from the name and the root package.json alone.
          entryFileNames: ({ name }) => (name === 'index' ? 'index.cjs' : '[name].js'),
          // Beside the entries, so that any module finds them by a relative URL.
          chunkFileNames: 'part-[name]-[hash].js',
        },
      },
    },
  },
  // A sandboxed preload must be one CommonJS file.
  preload: { build: { externalizeDeps: false, rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: { base: './', plugins: [react()], build: { minify: true, chunkSizeWarningLimit: 1000 } },
})
