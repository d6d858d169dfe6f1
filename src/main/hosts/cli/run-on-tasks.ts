import { type Tasks, withTasks } from '../../tasks'
import { warn } from './output'

/** Runs a command's work, and warns if the person's data could not be read or saved. */
export const runOnTasks = <T>(work: (tasks: Tasks) => Promise<T>): Promise<T> =>
  withTasks(async (tasks) => {
    const result = await work(tasks)
    const problem = tasks.dataProblem()
    if (problem) warn(problem.message)
    return result
  })
