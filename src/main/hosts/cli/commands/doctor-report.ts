// What a bug report needs. It holds no path, id, title or message, so it can be posted as it is.
import { version } from '../../../../../package.json'
import type { Diagnosis } from '../../../../shared/api'
import type { Unknowns } from '../../../../shared/drift'
import { plural, section } from '../layout'

export function bugReport({ git, agents, problems }: Diagnosis) {
  const codes: Record<string, number> = {}
  for (const { code } of problems) codes[code] = (codes[code] ?? 0) + 1
  return {
    carryover: version,
    node: process.version,
    system: `${process.platform} ${process.arch}`,
    git,
    agents: agents
      .map(({ id, name, folders, versions, unknown }) => {
        return { id, name, logs: folders.reduce((sum, { logs }) => sum + logs, 0), versions, unknown }
      })
      .filter(({ logs, unknown }) => logs > 0 || unknown.formats.length > 0),
    problems: codes,
  }
}

export function describeUnknowns({ versions, formats, endings, records }: Unknowns): string[] {
  const listed = (names: string[]): string => (names.length > 0 ? `: ${names.join(', ')}` : '')
  const lines = [
    ...formats.map(
      ({ number, names, count }) => `Format${number === null ? '' : ` ${number}`} ×${count}${listed(names)}`,
    ),
    ...endings.map((ending) => `Ending ${ending}`),
    ...records.map(({ type, fields, count }) => `Record ${type} ×${count}${listed(fields)}`),
  ]
  const heading = `  Not known to Carryover${versions.length > 0 ? `, from ${versions.join(', ')}` : ''}:`
  return lines.length > 0 ? [heading, ...lines.map((line) => `    ${line}`)] : []
}

export function describeReport(report: ReturnType<typeof bugReport>): string[] {
  const problems = Object.entries(report.problems).map(([code, count]) => `  ${code} ×${count}`)
  return [
    `Carryover ${report.carryover}, Node ${report.node}, ${report.system}, git ${report.git ?? 'not found'}`,
    ...report.agents.flatMap(({ id, name, logs, versions, unknown }) =>
      section(`${name} (${id})`, [
        `  ${plural(logs, 'log')}; versions seen: ${versions.join(', ') || 'none'}`,
        ...describeUnknowns(unknown),
      ]),
    ),
    ...section('Problems', problems.length > 0 ? problems : ['  None.']),
  ]
}
