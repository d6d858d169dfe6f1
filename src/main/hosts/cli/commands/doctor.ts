import type { Diagnosis } from '../../../../shared/api'
import { inline, paint, plural, section } from '../layout'
import { print, printJson } from '../output'
import { runOnTasks } from '../run-on-tasks'

function describeAgent({ name, id, folders, versions }: Diagnosis['agents'][number]): string[] {
  const lines = folders.map(({ path, exists, logs }) =>
    exists ? `  ${inline(path)}  ${paint.green(plural(logs, 'log'))}` : paint.dim(`  ${inline(path)}  not there`),
  )
  return section(
    `${name} (${id})`,
    versions.length > 0 ? [...lines, `  Versions seen: ${inline(versions.join(', '))}`] : lines,
  )
}

export async function doctor(options: { json?: boolean }): Promise<void> {
  const diagnosis = await runOnTasks((tasks) => tasks.diagnose())
  if (options.json) return printJson(diagnosis)
  const problems = diagnosis.problems.map(({ message }) => `  ${inline(message)}`)
  const lines = [
    `Data folder: ${inline(diagnosis.dataFolder)}`,
    `Node: ${process.version}`,
    `Git: ${diagnosis.git ?? paint.red('not found, so changes cannot be checked')}`,
    ...diagnosis.agents.flatMap(describeAgent),
    ...section('Skipped or deferred', problems.length > 0 ? problems : ['  Nothing.']),
  ]
  print(lines.join('\n'))
}
