// Why and where the task stopped.
import type { Status, WaitReason } from '../../task'

const en = {
  stop: {
    status: {
      running: (agent, turn) => `${agent} is still working on turn ${turn}.`,
      waiting: (agent, turn) => `${agent} is waiting for the user in turn ${turn}.`,
      interrupted: (agent, turn) => `${agent} was interrupted in turn ${turn}.`,
      stopped: (agent, turn) => `The user stopped ${agent} in turn ${turn}.`,
      error: (agent, turn) => `${agent} failed in turn ${turn}.`,
      'rate-limited': (agent, turn) => `${agent} hit a rate or usage limit in turn ${turn}.`,
      'max-tokens': (agent, turn) => `${agent} was cut off at its output limit in turn ${turn}.`,
      blocked: (agent, turn) => `${agent} was blocked in turn ${turn}.`,
      completed: (agent, turn) => `${agent} ended turn ${turn} normally.`,
    } satisfies Record<Status, (agent: string, turn: number) => string>,
    unfinished: { 'open-todos': 'It left todos open.', 'failed-check': 'Its last check had failed.' },
    waiting: {
      approval: (what) => `It asked for approval of ${what}.`,
      question: (what) => `It asked: ${what}`,
      plan: (what) => `Its plan awaits review: ${what}`,
    } satisfies Record<WaitReason, (what: string) => string>,
    error: (message: string): string => `It reported ${message}.`,
    cause: (cause: string): string => `The log gives the cause as ${cause}.`,
    noRetry: 'The same request would fail again.',
    resets: (time: string): string => `The limit resets at ${time}.`,
    silent: (time: string): string => `It has written nothing since ${time}.`,
    inFlight: (calls: string): string => `In flight, with no result: ${calls}.`,
    edit: (paths: string): string => `an edit to ${paths}`,
    read: (paths: string): string => `a read of ${paths}`,
    tool: (name: string): string => `a call to ${name}`,
  },
}

const zh: typeof en = {
  stop: {
    status: {
      running: (agent, turn) => `${agent} 仍在执行第 ${turn} 轮。`,
      waiting: (agent, turn) => `${agent} 在第 ${turn} 轮等待用户。`,
      interrupted: (agent, turn) => `${agent} 在第 ${turn} 轮中断。`,
      stopped: (agent, turn) => `用户在第 ${turn} 轮停止了 ${agent}。`,
      error: (agent, turn) => `${agent} 在第 ${turn} 轮出错。`,
      'rate-limited': (agent, turn) => `${agent} 在第 ${turn} 轮达到速率或用量上限。`,
      'max-tokens': (agent, turn) => `${agent} 在第 ${turn} 轮因达到输出上限被截断。`,
      blocked: (agent, turn) => `${agent} 在第 ${turn} 轮被拦截。`,
      completed: (agent, turn) => `${agent} 已正常结束第 ${turn} 轮。`,
    },
    unfinished: { 'open-todos': '仍有待办未完成。', 'failed-check': '最后一次检查未通过。' },
    waiting: {
      approval: (what) => `它请求批准 ${what}。`,
      question: (what) => `它的问题是：${what}`,
      plan: (what) => `它的计划等待审阅：${what}`,
    },
    error: (message) => `错误信息：${message}。`,
    cause: (cause) => `日志记录的原因：${cause}。`,
    noRetry: '重试同一请求仍会失败。',
    resets: (time) => `限额将于 ${time} 重置。`,
    silent: (time) => `自 ${time} 起没有新记录。`,
    inFlight: (calls) => `已发起但没有结果：${calls}。`,
    edit: (paths) => `编辑 ${paths}`,
    read: (paths) => `读取 ${paths}`,
    tool: (name) => `调用 ${name}`,
  },
}

export const STOP = { en, zh }
