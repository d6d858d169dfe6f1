// What the window, the note and the desktop say alike.
import { counted } from './grammar'

const en = {
  status: {
    running: 'Running',
    silent: 'Running, but silent',
    waiting: 'Waiting for you',
    'your-turn': 'Asked you',
    interrupted: 'Interrupted',
    stopped: 'Stopped by you',
    error: 'Failed',
    'rate-limited': 'Rate limited',
    'max-tokens': 'Cut off at the output limit',
    blocked: 'Blocked',
    completed: 'Completed',
    'open-todos': 'Ended with open todos',
    'failed-check': 'Ended with a failing check',
    unreadable: 'Log cannot be read',
  },
  tag: {
    lost: 'lost in compaction',
    'to-confirm': 'to confirm',
    stale: 'stale',
    passed: 'passed',
    failed: 'failed',
  },
  /** Why git could not be asked. */
  gitProblem: {
    'folder-gone': 'the workspace folder is gone',
    'folder-unreachable': 'the workspace folder cannot be reached',
    'no-workspace': 'the log names no workspace',
    'not-a-repository': 'the folder is not a git repository',
    'git-missing': 'git is not installed',
  },
  source: { message: (row: number) => `message ${row}`, record: (record: number) => `record ${record}` },
  untitled: 'Untitled task',
  stalledWhileAway: (count: number) => `${counted(count, 'task')} stalled while Carryover was not running`,
}

const zh: typeof en = {
  status: {
    running: '运行中',
    silent: '运行中，但久无动静',
    waiting: '等待你处理',
    'your-turn': '向你提问',
    interrupted: '已中断',
    stopped: '已被你停止',
    error: '出错',
    'rate-limited': '触发限额',
    'max-tokens': '输出达到上限被截断',
    blocked: '被阻止',
    completed: '已完成',
    'open-todos': '已结束，仍有待办',
    'failed-check': '已结束，检查未通过',
    unreadable: '日志无法读取',
  },
  tag: {
    lost: '压缩时丢失',
    'to-confirm': '待确认',
    stale: '已过期',
    passed: '通过',
    failed: '失败',
  },
  gitProblem: {
    'folder-gone': '工作区文件夹已不存在',
    'folder-unreachable': '无法访问工作区文件夹',
    'no-workspace': '日志未记录工作区',
    'not-a-repository': '该文件夹不是 git 仓库',
    'git-missing': '未安装 git',
  },
  source: { message: (row) => `消息 ${row}`, record: (record) => `记录 ${record}` },
  untitled: '未命名任务',
  stalledWhileAway: (count) => `Carryover 未运行期间有 ${count} 个任务停滞`,
}

export const TERMS = { en, zh }
