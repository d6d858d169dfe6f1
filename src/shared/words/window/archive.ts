// Searching, the archive, and forgetting.
import { counted, grouped, plural } from '../grammar'

const en = {
  search: {
    found: (count: number) => `${grouped(count)} ${plural(count, 'task')}`,
    best: (count: number) => `The best ${grouped(count)} tasks`,
    speaker: 'Who said it',
    by: { anyone: 'Anyone', user: 'You', assistant: 'The agent', tool: 'Commands and files' },
    said: { user: 'You: ', assistant: 'Agent: ', tool: 'Tool: ' },
    filling: 'Older tasks may be missed until the archive is filled.',
    off: 'The archive is off, so recent replies are not searched.',
    failed: 'The archive could not be searched.',
  },
  archive: {
    title: 'Archive',
    help: 'Carryover keeps a copy of your conversations on this machine, with secrets masked, so that you can search them and read them after an agent deletes its logs.',
    on: 'Archive on',
    off: 'Archive off',
    failing: 'The archive has a problem',
    filling: (done: string, total: string) => `Archiving ${done} of ${total}`,
    keep: 'Keep conversations',
    size: (size: string) => `Takes up ${size}`,
    offHelp: (size: string) => `Nothing is added. What it holds (${size}) stays until you forget it`,
    age: 'Keep them for',
    ageHelp: 'Counted from a task’s last activity',
    forever: 'No limit',
    days: (count: number) => counted(count, 'day'),
    ageWarning: (days: number) =>
      `Conversations older than ${counted(days, 'day')} will be removed from the archive. Those whose logs are gone are lost for good.`,
    excluded: 'Leave out projects',
    excludedHelp: 'Their tasks are still listed while they have logs',
    choose: 'Choose…',
    excludedWarning: (folder: string) =>
      `The conversations of ${folder} will be removed from the archive. Those whose logs are gone are lost for good.`,
    remove: 'Remove them',
    include: (folder: string) => `Archive ${folder} again`,
    from: 'From the archive',
    fromHelp: 'This comes from the archive: its log is gone. To carry on, hand it off to a new session.',
  },
  forget: {
    title: (count: number): string => (count === 1 ? 'Forget this task?' : `Forget these ${grouped(count)} sessions?`),
    projectTitle: (name: string) => `Forget the project ${name}?`,
    help: 'Carryover removes what it has kept, with your edits to the notes, and will not list or archive it again. This cannot be undone. The agents’ logs and your files are not touched.',
    leftOut: 'Its later sessions are left out of the archive too, until you change that in the settings.',
    onlyCopy: (count: number): string =>
      count === 1
        ? 'One log is gone, so this is the only copy of it.'
        : `${grouped(count)} logs are gone, so this is the only copy of them.`,
    submit: 'Forget',
    done: (count: number) => `Forgot ${grouped(count)} ${plural(count, 'session')}.`,
  },
}

const zh: typeof en = {
  search: {
    found: (count) => `${grouped(count)} 个任务`,
    best: (count) => `最匹配的 ${grouped(count)} 个任务`,
    speaker: '发言者',
    by: { anyone: '不限发言者', user: '你', assistant: '智能体', tool: '命令和文件' },
    said: { user: '你：', assistant: '智能体：', tool: '工具：' },
    filling: '存档完成之前，可能搜不到较早的任务。',
    off: '存档已关闭，搜不到最近的回复。',
    failed: '无法搜索存档。',
  },
  archive: {
    title: '存档',
    help: 'Carryover 在本机保存一份对话副本（密钥已遮盖），方便你搜索，智能体删除日志后也能阅读。',
    on: '存档已开启',
    off: '存档已关闭',
    failing: '存档出了问题',
    filling: (done, total) => `正在存档 ${done} / ${total}`,
    keep: '保存对话',
    size: (size) => `占用 ${size}`,
    offHelp: (size) => `不再添加。已有内容（${size}）会保留，直到你将其清除`,
    age: '保存时长',
    ageHelp: '从任务最后一次活动算起',
    forever: '不限',
    days: (count) => `${count} 天`,
    ageWarning: (days) => `超过 ${days} 天的对话将从存档中移除。日志已不存在的对话将无法找回。`,
    excluded: '排除项目',
    excludedHelp: '只要日志还在，这些项目的任务仍会列出',
    choose: '选择…',
    excludedWarning: (folder) => `${folder} 的对话将从存档中移除。日志已不存在的对话将无法找回。`,
    remove: '移除',
    include: (folder) => `重新存档 ${folder}`,
    from: '来自存档',
    fromHelp: '这个任务来自存档，它的日志已不存在。要继续，请交接给新会话。',
  },
  forget: {
    title: (count) => (count === 1 ? '彻底清除这个任务？' : `彻底清除这 ${grouped(count)} 个会话？`),
    projectTitle: (name) => `彻底清除项目 ${name}？`,
    help: 'Carryover 会删除它保存的内容和你对交接说明的编辑，此后不再列出或存档。此操作无法撤销。智能体的日志和你的文件不受影响。',
    leftOut: '它以后的会话也不会存档，除非你在设置中更改。',
    onlyCopy: (count) => `其中 ${grouped(count)} 份日志已不存在，这是仅存的副本。`,
    submit: '彻底清除',
    done: (count) => `已清除 ${grouped(count)} 个会话。`,
  },
}

export const ARCHIVE = { en, zh }
