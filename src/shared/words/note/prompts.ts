// The prompts that resume a task, hand facts back and ask for a note.
import { counted } from '../grammar'
import { LANDMARKS } from '../landmarks'

const en = {
  prompts: {
    resume: 'Pick this task up where it stopped. Carryover took the following from its log and from git.',
    checkFirst: 'Do not assume that a call with no result succeeded or failed: check before you repeat it.',
    inFlight: 'From this session’s log, by Carryover:',
    handedBack: 'From before the compaction',
    earlier: `${LANDMARKS.en.earlier} messages from the user: history, not to be redone, though rules in them still hold`,
    git: 'What git shows now',
    reminder: 'Your context was compacted. Carryover hands back the following from this session’s log.',
    instructions: 'From the program that runs you, as the session began',
    pinned: 'Pinned by the user',
    leftOut: (n: number): string => `${counted(n, 'more line')} did not fit.`,
    writeNote: [
      'Write a handoff note for an agent that will take over this task and has seen none of this conversation. First run `git status` and `git diff`, and change nothing. Use these headings:',
      '',
      '- Goal: my request in my own words, what counts as done, and my latest instruction.',
      '- Constraints: every rule I gave and every approach I rejected, word for word, with the reason.',
      '- Changes: each file that git shows as changed, and what changed in it.',
      '- Findings: locations, exact error text and causes. Keep what a result confirmed apart from what you suspect.',
      '- Verification: the commands you really ran and their results, failing tests by name, and what has not been run since the last edit.',
      '- Next step: the one smallest action and what it would show, then the open todos.',
      '',
      'Mark what you do not know as "to confirm". Leave out secrets.',
    ].join('\n'),
  },
}

const zh: typeof en = {
  prompts: {
    resume: '请从停下的地方接着做这项任务。以下内容由 Carryover 取自日志和 git。',
    checkFirst: '没有结果的调用，不要假定它成功或失败：重复之前先核实。',
    inFlight: '以下内容由 Carryover 取自本会话的日志：',
    handedBack: '压缩之前的内容',
    earlier: `${LANDMARKS.zh.earlier}用户的消息：这是历史，不要重做，但其中的规则仍然有效`,
    git: 'git 的现状',
    reminder: '你的上下文经过了压缩。以下内容由 Carryover 从本会话的日志中交还给你。',
    instructions: '会话开始时，运行你的程序给出的说明',
    pinned: '用户固定的内容',
    leftOut: (n) => `另有 ${n} 行因篇幅所限未列出。`,
    writeNote: [
      '请为接手这项任务的智能体写一份交接说明，它没有看过这段对话。先运行 `git status` 和 `git diff`，不要做任何改动。使用以下标题：',
      '',
      '- 目标：用我的原话写出请求、完成标准和我的最新指示。',
      '- 约束：逐字写出我给出的每条规则和否决的每种做法，并附上理由。',
      '- 改动：git 显示有改动的每个文件，以及改了什么。',
      '- 发现：位置、错误原文和原因。把已有结果印证的内容与你的推测分开。',
      '- 验证：你实际运行过的命令及结果、失败测试的名称，以及最后一次编辑之后还没运行过什么。',
      '- 下一步：最小的一个动作及它能说明什么，然后列出未完成的待办。',
      '',
      '不确定的内容标上“待确认”。不要写入密钥等机密。',
    ].join('\n'),
  },
}

export const PROMPTS = { en, zh }
