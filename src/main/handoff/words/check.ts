// What `check` says of a note. Arguments arrive ready to print: quoted, masked and shortened.
export const checkInEnglish = {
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
}

export const checkInChinese: typeof checkInEnglish = {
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
}
