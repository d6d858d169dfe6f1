import { ENDING_SCENARIOS } from './endings.mjs'
import { handoff } from './handoff.mjs'
import { encrypted, inFlight, loss, repair, typedCompact } from './hooks.mjs'
import { mcp } from './mcp.mjs'
import { resume } from './resume.mjs'

/** `play` throws on a failure, and may return a few words on what it saw. */
export const SCENARIOS = [
  { name: 'resume', play: resume, suits: () => true },
  { name: 'handoff', play: handoff, suits: () => true, needsGiver: () => true },
  { name: 'loss', play: loss, suits: (driver) => driver.hooks },
  { name: 'repair', play: repair, suits: (driver) => driver.hooks },
  { name: 'typed-compact', play: typedCompact, suits: (driver) => driver.hooks },
  { name: 'encrypted', play: encrypted, suits: (driver) => driver.hooks?.encrypt },
  { name: 'in-flight', play: inFlight, suits: (driver) => driver.hooks?.onPrompt },
  { name: 'mcp', play: mcp, suits: (driver) => driver.mcp, needsGiver: (driver) => driver.resumesItself },
  ...ENDING_SCENARIOS,
]
