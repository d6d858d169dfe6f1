import * as v from 'valibot'
import type { Answer, Api, Connection } from './api'
import { SPEAKERS } from './archive'
import { HEADINGS } from './note'
import { ProblemError, throwProblem, toProblem } from './problem'
import { LANGUAGES, SettingsSchema } from './settings'

const text = v.string()
const flag = v.boolean()
const count = v.pipe(v.number(), v.integer(), v.minValue(0))
const language = v.picklist(LANGUAGES)
const lineEdit = v.object({
  lineId: text,
  heading: v.picklist(HEADINGS),
  original: text,
  text: v.nullable(text),
  pinned: flag,
  dropped: flag,
})

const searchQuery = v.object({
  words: text,
  typing: v.optional(flag),
  agent: v.optional(text),
  project: v.optional(text),
  since: v.optional(count),
  speaker: v.optional(v.picklist(SPEAKERS)),
  limit: v.optional(v.pipe(count, v.maxValue(1000))),
})

/** Types vanish at run time, so each method's arguments are checked on arrival. A missing method fails to compile. */
const ARGUMENTS: { [Method in keyof Api]: v.GenericSchema<unknown, Parameters<Api[Method]>> } = {
  getOverview: v.tuple([]),
  look: v.tuple([]),
  searchTasks: v.tuple([text]),
  search: v.tuple([searchQuery]),
  findInTask: v.tuple([text, text, flag]),
  forget: v.tuple([v.union([v.object({ taskIds: v.array(text) }), v.object({ project: text })])]),
  getReport: v.tuple([text]),
  getRows: v.tuple([text, v.object({ from: count, count: v.pipe(count, v.maxValue(1000)), notices: flag })]),
  revealRow: v.tuple([text, count, flag]),
  findRow: v.tuple([text, v.object({ file: text, record: count, row: v.optional(count) }), flag]),
  getDiff: v.tuple([text, text]),
  getNote: v.tuple([text, language]),
  editNote: v.tuple([text, lineEdit]),
  resetNote: v.tuple([text, flag]),
  exportNote: v.tuple([text, v.object({ format: v.picklist(['markdown', 'json']), patch: flag, language })]),
  checkNote: v.tuple([text, text, language]),
  getPrompt: v.tuple([text, v.picklist(['resume', 'reminder', 'write-note']), language]),
  resume: v.tuple([text, v.object({ agent: v.optional(text), language, confirmed: v.optional(flag) })]),
  setResumeAtReset: v.tuple([text, flag, language]),
  setDismissed: v.tuple([v.array(text), flag]),
  setLinked: v.tuple([text, text, flag]),
  setWorkspace: v.tuple([text, v.nullable(text)]),
  updateSettings: v.tuple([v.partial(SettingsSchema)]),
  getTools: v.tuple([]),
  previewHooks: v.tuple([text, flag]),
  applyHooks: v.tuple([text, flag]),
  diagnose: v.tuple([]),
  setDemo: v.tuple([flag]),
}

const isMethod = (name: string): name is keyof Api => Object.hasOwn(ARGUMENTS, name)

export const API_METHODS: (keyof Api)[] = Object.keys(ARGUMENTS).filter(isMethod)

/** The serving end of a connection. */
export async function answerCall(api: Api, method: string, args: unknown): Promise<Answer> {
  try {
    if (!isMethod(method)) throw new ProblemError('bad-request', null, `There is no method ${method}.`)
    const parsed = v.safeParse(ARGUMENTS[method], args)
    if (!parsed.success) throw new ProblemError('bad-request', null, `${method}: ${parsed.issues[0].message}`)
    return { ok: true, value: await Reflect.apply(api[method], api, parsed.output) }
  } catch (error) {
    return { ok: false, problem: toProblem(error) }
  }
}

/** The calling end of a connection. */
export function apiOver(call: Connection['call']): Api {
  const methods = API_METHODS.map((method) => [
    method,
    async (...args: unknown[]) => {
      const answer = await call(method, args)
      return answer.ok ? answer.value : throwProblem(answer.problem)
    },
  ])
  return Object.fromEntries(methods)
}
