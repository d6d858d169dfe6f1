/** The start of every plugin: `ask(input)` runs the hook and gives what it prints, or nothing if it fails. */
export const ASK = `import { exec } from 'node:child_process'

const ask = (input) =>
  new Promise((done) => {
    const { stdin } = exec(COMMAND, { timeout: 10000 }, (_, output) => done(output))
    stdin.on('error', () => {}).end(JSON.stringify(input))
  }).catch(() => '')
`
