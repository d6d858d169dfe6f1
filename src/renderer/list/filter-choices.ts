import type { Tasks } from '../state/overview'
import type { Choice } from '../ui/fields'

const byLabel = (a: Choice<string>, b: Choice<string>): number => a.label.localeCompare(b.label)

export function agentChoices(tasks: Tasks): Choice<string>[] {
  const names = new Map<string, string>()
  for (const task of tasks.values()) names.set(task.agent, task.agentName)
  return [...names].map(([value, label]) => ({ value, label })).sort(byLabel)
}

/** Projects go by their names, with the whole path added where two share one. */
export function projectChoices(tasks: Tasks): Choice<string>[] {
  const names = new Map<string, string>()
  for (const { project } of tasks.values()) if (project) names.set(project.root, project.name)
  const uses = new Map<string, number>()
  for (const name of names.values()) uses.set(name, (uses.get(name) ?? 0) + 1)
  return [...names]
    .map(([value, name]) => ({ value, label: uses.get(name) === 1 ? name : `${name} (${value})` }))
    .sort(byLabel)
}
