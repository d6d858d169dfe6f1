// The task list and its filters.
import { grouped, plural } from '../grammar'

const en = {
  group: {
    stalled: 'Stalled',
    lost: 'Lost context',
    running: 'Running',
    done: 'Done',
    earlier: 'Earlier',
    dismissed: 'Dismissed',
  },
  setAside: {
    committed: 'Committed since',
    'handed-off': 'Handed off',
    replaced: 'Replaced by a newer session',
    'log-deleted': 'Log gone, note kept',
  },
  list: {
    label: 'Tasks',
    search: 'Search',
    searchHelp: 'Searches titles, prompts, files and errors',
    clearSearch: 'Clear the search',
    noMatch: 'No task matches',
    noneStalled: 'Nothing is stalled',
    dismissAll: 'Dismiss all',
    lost: (count: number) => `${grouped(count)} lost`,
    marked: (count: number) => `${grouped(count)} selected`,
    listing: 'Looking for tasks…',
    analysing: (done: string, total: string) => `Analysing ${done} of ${total}`,
    watching: (count: number) => `Watching ${grouped(count)} ${plural(count, 'task')}`,
    offline: 'Not connected',
    polling: 'Updates may be delayed',
  },
  filter: {
    agent: 'Agent',
    project: 'Project',
    age: 'Age',
    anyAgent: 'Agent',
    anyProject: 'Project',
    anyAge: 'Any time',
    day: '24 hours',
    week: '7 days',
    month: '30 days',
  },
}

const zh: typeof en = {
  group: {
    stalled: '停滞',
    lost: '上下文丢失',
    running: '运行中',
    done: '已完成',
    earlier: '较早',
    dismissed: '已忽略',
  },
  setAside: {
    committed: '此后已提交',
    'handed-off': '已交接',
    replaced: '已被新会话取代',
    'log-deleted': '日志已丢失，说明已保留',
  },
  list: {
    label: '任务',
    search: '搜索',
    searchHelp: '搜索标题、提示词、文件和错误',
    clearSearch: '清除搜索',
    noMatch: '没有匹配的任务',
    noneStalled: '没有停滞的任务',
    dismissAll: '全部忽略',
    lost: (count) => `丢失 ${grouped(count)} 条`,
    marked: (count) => `已选 ${grouped(count)} 个`,
    listing: '正在查找任务…',
    analysing: (done, total) => `正在分析 ${done} / ${total}`,
    watching: (count) => `正在关注 ${grouped(count)} 个任务`,
    offline: '未连接',
    polling: '更新可能有延迟',
  },
  filter: {
    agent: '智能体',
    project: '项目',
    age: '时间',
    anyAgent: '智能体',
    anyProject: '项目',
    anyAge: '不限时间',
    day: '24 小时内',
    week: '7 天内',
    month: '30 天内',
  },
}

export const LIST = { en, zh }
