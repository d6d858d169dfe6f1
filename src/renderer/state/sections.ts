// The two ways in which the list is divided.
import { GROUPS, type Group, type Project, type Task } from '../../shared/task'

/** `past` stands under a project, for its tasks that need nobody. `namesake` says that another project has this name. */
export type Heading =
  { type: 'group'; group: Group } | { type: 'project'; project: Project | null; namesake: boolean } | { type: 'past' }

export interface Section {
  /** Starts with a space, which no task's id does. */
  key: string
  heading: Heading
  tasks: Task[]
  startsFolded: boolean
  inner?: Section
}

const PAST: Group[] = ['done', 'earlier', 'dismissed']

export const isPast = ({ group }: Task): boolean => PAST.includes(group)

export const groupKey = (group: Group): string => ` ${group}`
const projectKey = (project: Project | null): string => ` in ${project?.root ?? ''}`
const pastKey = (project: Project | null): string => ` past${projectKey(project)}`

/** Those of every section that may hold the task, however the list is divided. */
export function sectionKeys(task: Task): string[] {
  return [groupKey(task.group), projectKey(task.project), ...(isPast(task) ? [pastKey(task.project)] : [])]
}

/** ISO times sort as text. The id keeps rows with equal times from trading places. */
export function newestFirst(a: Task, b: Task): number {
  if (a.updatedAt !== b.updatedAt) return a.updatedAt < b.updatedAt ? 1 : -1
  return a.id < b.id ? -1 : 1
}

const urgency = (task: Task): number => GROUPS.indexOf(isPast(task) ? 'done' : task.group)

export const urgentFirst = (a: Task, b: Task): number => urgency(a) - urgency(b) || newestFirst(a, b)

export function byStatus(tasks: readonly Task[]): Section[] {
  return GROUPS.map(
    (group): Section => ({
      key: groupKey(group),
      heading: { type: 'group', group },
      tasks: tasks.filter((task) => task.group === group),
      startsFolded: PAST.includes(group),
    }),
  ).filter((section) => section.tasks.length > 0)
}

function projectSection(project: Project | null, tasks: Task[], namesake: boolean): Section {
  const present = tasks.filter((task) => !isPast(task))
  const past = tasks.filter(isPast)
  const outer = { key: projectKey(project), heading: { type: 'project', project, namesake } as const }
  if (present.length === 0 || past.length === 0) return { ...outer, tasks, startsFolded: present.length === 0 }
  const inner: Section = { key: pastKey(project), heading: { type: 'past' }, tasks: past, startsFolded: true }
  return { ...outer, tasks: present, startsFolded: false, inner }
}

/** The project with the most urgent task comes first. */
export function byProject(tasks: readonly Task[]): Section[] {
  const members = new Map<string | undefined, Task[]>()
  for (const task of tasks.toSorted(urgentFirst)) {
    const known = members.get(task.project?.root)
    if (known) known.push(task)
    else members.set(task.project?.root, [task])
  }
  const names = [...members.values()].map(([first]) => first?.project?.name)
  return [...members.values()].map((own) => {
    const project = own[0]?.project ?? null
    return projectSection(project, own, names.indexOf(project?.name) !== names.lastIndexOf(project?.name))
  })
}
