// What `check` says of a note.

const STATES = { committed: 'the work is committed', pushed: 'the work is pushed', clean: 'the working tree is clean' }
const STATES_IN_CHINESE = { committed: '改动已提交', pushed: '改动已推送', clean: '工作区是干净的' }
type State = keyof typeof STATES

const en = {
  check: {
    quoting: (message: string, sentence: string): string => `${message} It says: ${sentence}`,
    notDelivered: (state: State, fault: string): string => `The note says that ${STATES[state]}, but ${fault}.`,
    uncommitted: (paths: string): string => `no commit holds the change to ${paths}`,
    noCommit: 'no commit holds any of it',
    unpushed: (commits: string): string => `no remote branch has ${commits}`,
    notClean: (paths: string | null): string => `git shows uncommitted changes${paths ? ` to ${paths}` : ''}`,
    delivered: {
      committed: 'What the note calls committed is in a commit.',
      pushed: 'What the note calls pushed is on a remote branch, as far as this clone knows.',
      clean: 'The working tree is clean, as git shows.',
    },
    deliveryUnchecked: (state: State): string => `Git could not confirm that ${STATES[state]}.`,
    claimedUnchanged: (path: string): string =>
      `The note says that ${path} was changed, but neither git nor the log shows a change.`,
    claimedGone: (path: string): string =>
      `The note says that ${path} was changed, but the file no longer holds that edit.`,
    notMentioned: (path: string): string => `${path} has changed, and the note does not mention it.`,
    unproven: {
      never: (): string => 'The note says that a check passes, but the log has no such run.',
      failed: (command: string): string => `The note says that a check passes, but ${command} last failed.`,
      unknown: (command: string): string =>
        `The note says that a check passes, but the last run of ${command} has no result.`,
      stale: (command: string): string =>
        `The note says that a check passes, but files changed after ${command} last ran.`,
    },
    ruleLeftOut: (rule: string): string => `The note leaves out ${rule}`,
    failureLeftOut: (test: string): string => `The note does not name the failing test ${test}.`,
    changed: (path: string): string => `${path} has changed, as git shows.`,
    passed: (command: string): string => `${command} passed, and no file has changed since.`,
    ruleKept: (rule: string): string => `The note keeps ${rule}`,
    failureKept: (test: string): string => `The note names the failing test ${test}.`,
    fileUnchecked: (path: string): string => `Whether ${path} has changed could not be checked against git.`,
    ruleUnchecked: (rule: string): string => `Could not tell whether the note keeps ${rule}`,
  },
}

const zh: typeof en = {
  check: {
    quoting: (message, sentence) => `${message}原句：${sentence}`,
    notDelivered: (state, fault) => `说明称${STATES_IN_CHINESE[state]}，但${fault}。`,
    uncommitted: (paths) => `对 ${paths} 的改动不在任何提交中`,
    noCommit: '没有任何提交包含这些改动',
    unpushed: (commits) => `没有任何远程分支包含 ${commits}`,
    notClean: (paths) => ` git 显示${paths ? ` ${paths} ` : ''}有未提交的改动`,
    delivered: {
      committed: '说明中称已提交的内容确已提交。',
      pushed: '据本地仓库所知，说明中称已推送的内容确在远程分支上。',
      clean: 'git 显示工作区确实是干净的。',
    },
    deliveryUnchecked: (state) => `无法用 git 证实${STATES_IN_CHINESE[state]}。`,
    claimedUnchanged: (path) => `说明称 ${path} 有改动，但 git 和日志都没有显示改动。`,
    claimedGone: (path) => `说明称 ${path} 有改动，但该文件已不含这项修改。`,
    notMentioned: (path) => `${path} 有改动，但说明没有提到。`,
    unproven: {
      never: () => '说明称检查已通过，但日志中没有这样的运行记录。',
      failed: (command) => `说明称检查已通过，但 ${command} 最后一次运行失败。`,
      unknown: (command) => `说明称检查已通过，但 ${command} 最后一次运行没有结果。`,
      stale: (command) => `说明称检查已通过，但 ${command} 最后一次运行之后文件又有改动。`,
    },
    ruleLeftOut: (rule) => `说明遗漏了${rule}`,
    failureLeftOut: (test) => `说明没有提到失败的测试 ${test}。`,
    changed: (path) => `git 显示 ${path} 确有改动。`,
    passed: (command) => `${command} 已通过，此后文件没有改动。`,
    ruleKept: (rule) => `说明保留了${rule}`,
    failureKept: (test) => `说明提到了失败的测试 ${test}。`,
    fileUnchecked: (path) => `无法用 git 核对 ${path} 是否有改动。`,
    ruleUnchecked: (rule) => `无法判断说明是否保留了${rule}`,
  },
}

export const CHECK = { en, zh }
