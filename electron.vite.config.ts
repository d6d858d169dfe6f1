import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'
import { digestOfSources } from './scripts/build-digest'

const markAsCommonJs: Plugin = {
  name: 'mark-as-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' })
  },
}

export default defineConfig({
  main: {
    define: { CARRYOVER_BUILD: JSON.stringify(digestOfSources('.')) },
    plugins: [markAsCommonJs],
    build: {
      // The command runs on plain Node, which is older than Electron's.
      target: 'node20.19',
      rolldownOptions: {
        input: {
          index: 'src/main/hosts/desktop/index.ts',
          cli: 'src/main/hosts/cli/index.ts',
          worker: 'src/main/tasks/live/worker.ts',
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
