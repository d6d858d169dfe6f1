// Compiling is much of a short command's time, so the build leaves each part's bytecode beside it.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { Script } from 'node:vm'

export const bytecodeFile = (file: string): string => `${file}.bytecode`

/** V8 sets bytecode aside unless its own version made it under the same flags, and then compiles the source. */
export function scriptOf(file: string, cachedData?: Buffer): Script {
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`
  return new Script(source, { filename: file, cachedData })
}

function bytecodeOf(file: string): Buffer | null {
  try {
    return readFileSync(bytecodeFile(file))
  } catch {
    return null
  }
}

/** From now on, `require` takes the bytecode of any file in the folder that has some. */
export function loadBytecodeIn(folder: string): void {
  const { extensions } = createRequire(`${folder}/`)
  const loadSource = extensions['.js']
  extensions['.js'] = (module, file) => {
    const bytecode = dirname(file) === folder && bytecodeOf(file)
    if (!bytecode) return loadSource(module, file)
    scriptOf(file, bytecode).runInThisContext()(module.exports, module.require.bind(module), module, file, folder)
  }
}
