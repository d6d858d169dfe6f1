#!/usr/bin/env node
async function run(command = '', agent = ''): Promise<void> {
  // A hook runs at every step of an agent, so it does not even load the argument parser.
  if (command === 'hook' && /^[^-]/.test(agent)) return (await import('../hook')).runHook(agent)
  await (await import('./program')).runProgram(process.argv)
}

void run(process.argv[2], process.argv[3])
