import { eventsOf } from '../../support/logs/reading'

const LINES = {
  prompt: ({ via, text }) => `${via}: ${text}`,
  answer: ({ question, text }) => `${question} → ${text}`,
  plan: ({ text }) => `plan: ${text}`,
  report: ({ from, text }) => `report of ${from}: ${text}`,
  job: ({ id, type, text }) => `${type} ${id}: ${text}`,
  'job-over': ({ id }) => `${id} is over`,
  result: ({ refused }) => (refused ? 'refused' : []),
}

/** What the person decided and what was handed off, a line each. The opening request, "Go", is left out. */
export const told = (log) =>
  eventsOf(log)
    .flatMap((event) => LINES[event.kind]?.(event) ?? [])
    .filter((line) => line !== 'typed: Go')

export const PLAN = '# Round totals\n\n1. Use cents.\n\n## Verification\nRun the cart tests.'
export const QUESTION = {
  id: 'unit',
  question: 'Which unit?',
  options: [{ label: 'Cents', description: 'Whole numbers' }, { label: 'Euros' }],
}
export const ANSWERED = ['answer: Cents', 'Which unit? → Cents: Whole numbers']
