// Empty screens, banners, toasts and alerts.
import { counted, grouped, plural } from '../grammar'
import { TERMS } from '../terms'

const en = {
  screen: {
    noLogs: 'No agent logs yet',
    noLogsHelp:
      'Carryover reads the logs that your coding agents keep, and shows which tasks stalled and why. Tasks appear here as soon as an agent starts one.',
    addFolder: 'Add a folder',
    preparing: 'Preparing the samples…',
    allClear: 'Nothing needs you',
    allClearHelp: 'A task that stalls or loses context will show up here.',
    choose: 'Choose a task from the list',
    noToken: 'This page needs its key',
    noTokenHelp:
      'Open the whole address that `carryover serve` printed, with its `#token=…`. It changes at every start.',
    noConnection: 'Carryover is not answering',
    noConnectionHelp:
      'This page keeps trying. If the server has stopped, run `carryover serve` and open the new address.',
  },
  banner: {
    lost: 'The connection is lost, so this may be out of date. Reconnecting…',
    demo: 'These are sample tasks. Your own are hidden meanwhile.',
    store: 'Dismissals, edits and settings are not being saved.',
    drift: (agent: string, version: string | null): string =>
      `${agent} ${version ?? '(version unknown)'} has sessions that Carryover cannot fully read, so tasks may be missing or wrong.`,
    driftDetails: 'Details',
    driftHide: 'Hide',
  },
  copyByHand: {
    title: 'Copy this text',
    help: 'The clipboard could not be written. The text is selected for you to copy.',
  },
  toast: {
    region: 'Messages',
    copiedNote: 'Copied the note.',
    copiedMasked: (count: number) => `Copied the note, with ${counted(count, 'secret')} masked.`,
    exported: (file: string) => `Exported ${file}`,
    dismissed: (count: number) => `Dismissed ${grouped(count)} ${plural(count, 'task')}.`,
    opened: (agent: string, terminal: string) => `Opened ${agent} in ${terminal}.`,
    openedPaste: (agent: string, terminal: string) =>
      `Opened ${agent} in ${terminal}. The prompt is copied: paste it once the session has loaded.`,
    paste: (agent: string) => `The prompt is copied. Paste it into ${agent}.`,
    sample: 'A sample opens no agent. The prompt that it would get is copied.',
    stillOpen: (agent: string) => `${agent} still has this session open. The prompt is copied: paste it there.`,
    prompt: {
      resume: (agent: string) => `Copied the resume prompt. Paste it into ${agent}.`,
      reminder: (agent: string) => `Copied the reminder. Paste it into ${agent}.`,
      'write-note': () => 'Copied the prompt. Give it to the agent, then paste its answer here.',
    },
  },
  alert: {
    stalled: (title: string) => `Stalled: ${title}`,
    lost: (title: string) => `Lost context: ${title}`,
    'limit-reset': (title: string) => `The limit has reset: ${title}`,
    summary: TERMS.en.stalledWhileAway,
  },
}

const zh: typeof en = {
  screen: {
    noLogs: '还没有智能体日志',
    noLogsHelp:
      'Carryover 读取编程智能体留下的日志，告诉你哪些任务停滞了、原因是什么。智能体一开始任务，它就会出现在这里。',
    addFolder: '添加文件夹',
    preparing: '正在准备示例…',
    allClear: '没有需要你处理的任务',
    allClearHelp: '任务停滞或丢失上下文时，会显示在这里。',
    choose: '请从列表中选择任务',
    noToken: '此页面需要访问令牌',
    noTokenHelp: '请打开 `carryover serve` 输出的完整地址（包括 `#token=…`）。令牌每次启动都会变化。',
    noConnection: 'Carryover 没有响应',
    noConnectionHelp: '页面会不断重试。如果服务已停止，请运行 `carryover serve` 并打开新的地址。',
  },
  banner: {
    lost: '连接已断开，内容可能不是最新的。正在重新连接…',
    demo: '这些是示例任务，你自己的任务暂时隐藏。',
    store: '忽略、编辑和设置目前无法保存。',
    drift: (agent, version) =>
      `Carryover 无法完整读取 ${agent} ${version ?? '（版本未知）'} 的部分会话，任务可能缺失或有误。`,
    driftDetails: '详情',
    driftHide: '隐藏',
  },
  copyByHand: { title: '请复制这段文字', help: '无法写入剪贴板。文字已选中，请手动复制。' },
  toast: {
    region: '消息',
    copiedNote: '已复制交接说明。',
    copiedMasked: (count) => `已复制交接说明，其中 ${count} 处密钥已遮盖。`,
    exported: (file) => `已导出 ${file}`,
    dismissed: (count) => `已忽略 ${grouped(count)} 个任务。`,
    opened: (agent, terminal) => `已在 ${terminal} 中打开 ${agent}。`,
    openedPaste: (agent, terminal) => `已在 ${terminal} 中打开 ${agent}。提示词已复制，请等会话加载完再粘贴。`,
    paste: (agent) => `提示词已复制，请粘贴到 ${agent} 中。`,
    sample: '示例任务不会打开智能体。它本会收到的提示词已复制。',
    stillOpen: (agent) => `${agent} 仍开着这个会话。提示词已复制，请粘贴进去。`,
    prompt: {
      resume: (agent) => `已复制恢复提示词，请粘贴到 ${agent} 中。`,
      reminder: (agent) => `已复制提醒，请粘贴到 ${agent} 中。`,
      'write-note': () => '已复制提示词。把它发给智能体，再把回答粘贴到这里。',
    },
  },
  alert: {
    stalled: (title) => `任务停滞：${title}`,
    lost: (title) => `上下文丢失：${title}`,
    'limit-reset': (title) => `限额已重置：${title}`,
    summary: TERMS.zh.stalledWhileAway,
  },
}

export const MESSAGES = { en, zh }
