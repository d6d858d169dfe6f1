// Goal, Constraints, Findings and Verification.
import type { Outcome } from '../../work'
import { counted } from '../grammar'
import { LANDMARKS } from '../landmarks'

const en = {
  goal: {
    latest: 'The user’s latest message',
    latestAnswered: 'The user’s latest message, which the agent has answered',
    before: 'Before that',
    inEarlierSession: 'Asked in an earlier session',
    answered: 'Said before, and answered',
    workedOn: 'Asked before, and worked on',
    proposal: 'The agent said, before the next message',
    plan: 'The approved plan',
    planWorkedOn: 'The approved plan, which the agent has worked through',
    earlier: `${LANDMARKS.en.earlier} messages from the user`,
    finished: 'Finished',
    earlierPlan: 'An earlier plan',
    older: (n: number): string => `${counted(n, 'older message')} left out`,
    none: 'The log holds no request from the user',
  },
  constraints: {
    answer: (question: string | null): string => (question ? `Answer to ${question}` : 'Answer to a question'),
    refusal: (call: string): string => `The user refused ${call}`,
    none: 'No sentence stands out as a rule. Any rule in the user’s messages holds.',
  },
  findings: {
    error: (text: string, location: string | null, owner: string | null): string =>
      `Error ${text}${location ? ` at ${location}` : ''}${owner ? `, from ${owner}` : ''}`,
    reply: 'The agent said',
    partialReply: 'The agent was saying',
    report: (from: string): string => `Report of the subagent ${from}`,
    job: {
      agent: (what: string): string => `Background agent ${what} has not reported back`,
      command: (what: string): string => `Background command ${what} has not reported an end`,
    },
    earlier: `${LANDMARKS.en.earlier} replies and the last summary`,
    summary: 'The last summary',
    none: 'No open error, and no reply beyond what stands under the other headings.',
  },
  verification: {
    outcomes: {
      passed: (command) => `${command} passed`,
      failed: (command) => `${command} failed`,
      unknown: (command) => `${command} has no result`,
    } satisfies Record<Outcome, (command: string) => string>,
    changedSince: (result: string, paths: string | null): string => `${result}; ${paths ?? 'files'} changed afterwards`,
    failingTest: (name: string, location: string | null): string =>
      `Failing test ${name}${location ? ` at ${location}` : ''}`,
    neverRun: 'No test, build or lint command was run',
    noTests: 'No test was run',
    skipped: (n: number): string =>
      `${counted(n, 'record')} of the log could not be read, so something may be missing here`,
  },
}

const zh: typeof en = {
  goal: {
    latest: '用户最新的消息',
    latestAnswered: '用户最新的消息，智能体已答复',
    before: '在那之前',
    inEarlierSession: '在此前的会话中提出',
    answered: '之前的消息，已答复',
    workedOn: '之前的请求，已着手处理',
    proposal: '智能体在下一条消息之前说',
    plan: '已批准的计划',
    planWorkedOn: '已批准的计划，智能体已执行过',
    earlier: `${LANDMARKS.zh.earlier}用户的消息`,
    finished: '已完成',
    earlierPlan: '较早的计划',
    older: (n) => `另有 ${n} 条更早的消息未列出`,
    none: '日志中没有用户的请求',
  },
  constraints: {
    answer: (question) => (question ? `回答提问 ${question}` : '对提问的回答'),
    refusal: (call) => `用户拒绝了 ${call}`,
    none: '没有明显是规则的句子。用户消息中的任何规则都仍然有效。',
  },
  findings: {
    error: (text, location, owner) =>
      `错误 ${text}${location ? `，位于 ${location}` : ''}${owner ? `，来自 ${owner}` : ''}`,
    reply: '智能体说',
    partialReply: '智能体正说到',
    report: (from) => `子智能体的报告 ${from}`,
    job: {
      agent: (what) => `后台智能体 ${what} 尚未回报`,
      command: (what) => `后台命令 ${what} 尚未报告结束`,
    },
    earlier: `${LANDMARKS.zh.earlier}的回复和最近的摘要`,
    summary: '最近的摘要',
    none: '没有未解决的错误，除其他标题下的内容外也没有回复。',
  },
  verification: {
    outcomes: {
      passed: (command) => `${command} 通过`,
      failed: (command) => `${command} 失败`,
      unknown: (command) => `${command} 没有结果`,
    },
    changedSince: (result, paths) => `${result}；之后${paths ? ` ${paths} ` : '文件'}又有改动`,
    failingTest: (name, location) => `失败的测试 ${name}${location ? `，位于 ${location}` : ''}`,
    neverRun: '未运行过测试、构建或 lint 命令',
    noTests: '未运行过测试',
    skipped: (n) => `日志中有 ${n} 条记录无法读取，此处可能有遗漏`,
  },
}

export const SECTIONS = { en, zh }
