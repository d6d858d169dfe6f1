import { createInterface } from 'node:readline/promises'

export const isInteractive = (): boolean => process.stdin.isTTY === true && process.stdout.isTTY === true

export const isYes = (answer: string): boolean => /^y(es)?$/i.test(answer)

export async function ask(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  try {
    // A Chinese keyboard types full-width letters and digits.
    return (await terminal.question(`${question} `)).normalize('NFKC').trim()
  } catch {
    // Ctrl-C or Ctrl-D.
    return ''
  } finally {
    terminal.close()
  }
}

export const confirm = async (question: string): Promise<boolean> => isYes(await ask(`${question} [y/N]`))
