import { thisMachine } from '../../system/machine'
import { TaskList } from '../../tasks/task-list'
import { warn } from './output'

/** Finds the logs, does the work, and saves what was learnt. */
export async function withTracker<T>(work: (taskList: TaskList) => Promise<T> | T): Promise<T> {
  const taskList = new TaskList(thisMachine())
  try {
    await taskList.scan()
    const result = await work(taskList)
    if (taskList.user.problem) warn(taskList.user.problem.message)
    return result
  } finally {
    taskList.close()
  }
}
