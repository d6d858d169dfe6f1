import { ProblemError } from '../../../../shared/problem'
import { inline } from '../layout'
import { print, printJson } from '../output'
import { runOnTasks } from '../run-on-tasks'

export function link(
  first: string,
  second: string | undefined,
  linked: boolean,
  { json }: { json?: boolean },
): Promise<void> {
  return runOnTasks(async (tasks) => {
    const earlier = tasks.row(tasks.resolve(first))
    const laterId = second === undefined ? (earlier.continuedIn ?? earlier.maybeContinued?.to) : tasks.resolve(second)
    if (!laterId) throw new ProblemError('bad-request', null, `${earlier.id} is not linked to a later task.`)
    await tasks.setLinked(earlier.id, laterId, linked)
    if (json) printJson({ earlier: earlier.id, later: laterId, linked })
    else print(inline(`"${earlier.title}" was ${linked ? '' : 'not '}carried on in "${tasks.row(laterId).title}".`))
  })
}
