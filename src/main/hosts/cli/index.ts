#!/usr/bin/env node
import { loadBytecodeIn } from './bytecode'

const [command, agent] = process.argv.slice(2)
loadBytecodeIn(__dirname)

// A hook runs at every step of an agent, so it does not even load the argument parser.
if (command === 'hook' && agent && !agent.startsWith('-')) void import('../hook').then(({ runHook }) => runHook(agent))
else void import('./program').then(({ runProgram }) => runProgram(process.argv))
