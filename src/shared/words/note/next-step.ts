// The Next step section.
import { HOLDERS, type Holder, OPERATIONS, type Operation } from './changes'

const en = {
  next: {
    stillRunning: (agent: string): string =>
      `Make sure that ${agent} has stopped before you edit: it may be changing the same files`,
    findWorkspace: 'First make sure that you are in this task’s workspace: it was not found where the log says',
    operation: (operation: Operation): string =>
      `Run \`git status\`: it will show what is left of the ${operation} in progress`,
    approval: (call: string | null): string =>
      `Ask the user whether to go ahead with ${call ?? 'the last call'}: it awaits approval and has not run`,
    question: 'Get the user’s answer to the question above: the agent stopped for it',
    plan: 'Ask the user to approve or change the plan above before you edit anything',
    blocked: 'Tell the user what blocked the turn and ask how to proceed: do not work around it',
    recover: (paths: string, holder: Holder, name: string): string =>
      `Ask the user whether to bring back the edit to ${paths} from ${holder} ${name}: do not write it a second time`,
    reverted: (paths: string): string =>
      `Ask the user whether the edit to ${paths} was undone on purpose: it is no longer in the working tree`,
    altered: (paths: string): string => `Read ${paths} to see what replaced the agent’s edit`,
    editNotMade: (path: string): string =>
      `Read ${path} and make the edit that was under way: git shows that it never landed`,
    editInFlight: (paths: string): string =>
      `Read ${paths} to see whether the last edit landed: the log has no result for it`,
    commandInFlight: (command: string): string =>
      `Find out whether ${command} took effect before you run it again: it has no result`,
    commandStopped: (command: string): string =>
      `Ask the user before you run ${command} again: they stopped it, and it may have run in part`,
    run: (command: string, tests: string | null, failing: number, why: string): string =>
      `Run ${command} to see whether ${tests ? `${tests} now ${failing > 1 ? 'pass' : 'passes'}` : 'it passes'}: ${why}`,
    cutOff: (paths: string | null): string => `the last run${paths ? `, after ${paths} changed,` : ''} has no result`,
    changed: (paths: string | null): string => `${paths ?? 'files'} changed after its last run`,
    command: (command: string, folder: string | null): string => (folder ? `${command} in ${folder}` : command),
    verifyWithCare: (command: string, why: string): string =>
      `Check the work again, but see what else ${command} does before you repeat it: ${why}`,
    fix: (what: string, location: string | null, command: string | null): string =>
      `Fix ${what}${location ? `, starting at ${location}` : ''}${command ? `, then run ${command} to see it pass` : ''}`,
    readFailure: (command: string): string =>
      `Run ${command} and read its first error: it failed, and no code has changed since`,
    findFailure: (command: string): string => `Find out why ${command} failed: no code has changed since`,
    lastError: (command: string): string =>
      `Start from the error: the last command, ${command}, failed, and the agent did nothing about it`,
    startRequest: 'Act on the user’s latest message: the log shows no reply and no edit since',
    startPlan: 'Start on the approved plan: the log shows no reply and no edit since',
    intent: 'The agent’s last words',
    cutOffIntent: 'The agent’s last words, cut off',
    inFlight: 'In flight',
    carryOn: 'Carry on from the agent’s last words: the log shows no edit since',
    finishIntent: 'Carry on from the agent’s last words, after seeing how far the edits since then got',
    finishRequest: (paths: string): string => `Read the diff of ${paths} against the goal to see what is left to do`,
    todo: (text: string, started: boolean): string =>
      `${started ? 'Finish the todo in progress' : 'Start the first open todo'}: ${text}`,
    test: (paths: string): string => `Run the project’s tests for ${paths}: nothing has checked the changes yet`,
    review: (paths: string): string => `Show the user the diff of ${paths} for review: the log leaves nothing open`,
    ask: 'Ask the user what they want next: the log leaves nothing open',
    askGoal: 'Ask the user what the task is: the log does not say',
    openTodo: 'Open todo',
    startedTodo: 'Todo in progress',
  },
}

const zh: typeof en = {
  next: {
    stillRunning: (agent) => `编辑之前先确认 ${agent} 已停止：它可能正在修改同样的文件`,
    findWorkspace: '先确认你在这项任务的工作区中：日志记录的位置找不到它',
    operation: (operation) => `运行 \`git status\`：它会显示进行中的${OPERATIONS[operation]}还剩什么`,
    approval: (call) => `询问用户是否执行${call ? ` ${call}` : '最后一次调用'}：它在等待批准，尚未运行`,
    question: '请用户回答上面的问题：智能体为此停了下来',
    plan: '编辑之前，请用户批准或修改上面的计划',
    blocked: '告诉用户这一轮被什么拦截，并询问如何继续：不要绕过它',
    recover: (paths, holder, name) => `询问用户是否从${HOLDERS[holder]} ${name} 取回对 ${paths} 的修改：不要重写一遍`,
    reverted: (paths) => `询问用户对 ${paths} 的修改是否是有意撤销的：它已不在工作区中`,
    altered: (paths) => `阅读 ${paths}，看智能体的修改被什么取代`,
    editNotMade: (path) => `阅读 ${path}，完成当时正在进行的编辑：git 显示它没有生效`,
    editInFlight: (paths) => `阅读 ${paths}，看最后一次编辑是否生效：日志中没有它的结果`,
    commandInFlight: (command) => `再次运行 ${command} 之前，先查明它是否已经生效：它没有结果`,
    commandStopped: (command) => `再次运行 ${command} 之前先询问用户：它被用户停止，可能已执行了一部分`,
    run: (command, tests, _failing, why) => `运行 ${command}，看${tests ? ` ${tests} 现在` : '它'}是否通过：${why}`,
    cutOff: (paths) => `${paths ? `${paths} 改动之后的那次` : '上次'}运行没有结果`,
    changed: (paths) => `上次运行之后${paths ? ` ${paths} ` : '文件'}又有改动`,
    command: (command, folder) => (folder ? `${command}（在 ${folder} 中）` : command),
    verifyWithCare: (command, why) => `重新检查这项工作，但重复 ${command} 之前先弄清它还会做什么：${why}`,
    fix: (what, location, command) =>
      `${location ? `从 ${location} 入手，` : ''}修复 ${what}${command ? `，然后运行 ${command} 确认是否通过` : ''}`,
    readFailure: (command) => `运行 ${command} 并查看第一个错误：它上次失败了，此后代码没有改动`,
    findFailure: (command) => `查明 ${command} 失败的原因：此后代码没有改动`,
    lastError: (command) => `从错误入手：最后一条命令 ${command} 失败了，智能体尚未处理`,
    startRequest: '着手处理用户最新的消息：此后日志中没有回复，也没有编辑',
    startPlan: '开始执行已批准的计划：此后日志中没有回复，也没有编辑',
    intent: '智能体最后说',
    cutOffIntent: '智能体最后说（被截断）',
    inFlight: '已发起',
    carryOn: '从智能体最后的话接着做：此后日志中没有编辑',
    finishIntent: '先看此后的编辑做到了哪里，再从智能体最后的话接着做',
    finishRequest: (paths) => `对照目标阅读 ${paths} 的 diff，看还剩什么没做`,
    todo: (text, started) => `${started ? '完成进行中的待办' : '开始第一项待办'}：${text}`,
    test: (paths) => `针对 ${paths} 运行项目的测试：这些改动尚未经过任何检查`,
    review: (paths) => `请用户审阅 ${paths} 的 diff：日志中没有未完成事项`,
    ask: '询问用户接下来要做什么：日志中没有未完成事项',
    askGoal: '询问用户任务是什么：日志中没有说明',
    openTodo: '待办',
    startedTodo: '进行中的待办',
  },
}

export const NEXT_STEP = { en, zh }
