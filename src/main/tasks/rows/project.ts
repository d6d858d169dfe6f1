import type { Project } from '../../../shared/task'

export function projectOf(workspace: string | null): Project | null {
  if (!workspace) return null
  return { root: workspace, name: workspace.split(/[\\/]/).findLast(Boolean) ?? workspace }
}
