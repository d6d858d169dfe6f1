import type { Diagnosis } from '../../../../shared/api'
import { inline, megabytes, paint, plural, section } from '../layout'
import { print, printJson } from '../output'
import { runOnTasks } from '../run-on-tasks'
import { bugReport, describeReport, describeUnknowns } from './doctor-report'

function describeAgent({ name, id, folders, versions, unknown }: Diagnosis['agents'][number]): string[] {
  const lines = folders.map(({ path, exists, logs }) =>
    exists ? `  ${inline(path)}  ${paint.green(plural(logs, 'log'))}` : paint.dim(`  ${inline(path)}  not there`),
  )
  if (versions.length > 0) lines.push(`  Versions seen: ${versions.join(', ')}`)
  return section(`${name} (${id})`, [...lines, ...describeUnknowns(unknown)])
}

export async function doctor(options: { json?: boolean; report?: boolean }): Promise<void> {
  const diagnosis = await runOnTasks((tasks) => tasks.diagnose())
  if (options.json) return printJson(options.report ? bugReport(diagnosis) : diagnosis)
  if (options.report) return print(...describeReport(bugReport(diagnosis)))
  const { archive } = diagnosis
  const problems = diagnosis.problems.map(({ message }) => `  ${inline(message)}`)
  const lines = [
    `Data folder: ${inline(diagnosis.dataFolder)}`,
    `Archive: ${archive.on ? 'on' : 'off'}, ${plural(archive.tasks, 'task')}, ${megabytes(archive.bytes)}`,
    `Node: ${process.version}`,
    `Git: ${diagnosis.git ?? paint.red('not found, so changes cannot be checked')}`,
    ...diagnosis.agents.flatMap(describeAgent),
    ...section('Skipped or deferred', problems.length > 0 ? problems : ['  Nothing.']),
  ]
  if (diagnosis.problems.some(({ code }) => code === 'unknown-version')) {
    lines.push(
      '',
      'A newer Carryover may read these formats. To report them, post what "carryover doctor --report" prints.',
    )
  }
  print(lines.join('\n'))
}
