// The patch in an exported note.
import type { LeftOutReason } from '../../patch'

const en = {
  patch: {
    heading: 'Patch',
    empty: 'There is no uncommitted change to give.',
    masked: 'Secrets on added lines are masked. Put them back after applying the patch.',
    leftOut: (reason: string, files: string): string => `Left out, ${reason}: ${files}`,
    reasons: {
      secret: 'since masking a secret would break the patch',
      filtered: 'since git stores it through a filter, such as encryption or LFS',
      'too-large': 'as too large (4 MB a file, 32 MB in all)',
      unreadable: 'since it could not be read',
      'other-repository': 'as in a submodule or outside this repository',
      ignored: 'since git ignores it',
      altered: "since it no longer holds the task's edit",
      'not-own': 'since the log does not show that this task made the change',
    } satisfies Record<LeftOutReason, string>,
  },
}

const zh: typeof en = {
  patch: {
    heading: '补丁',
    empty: '没有可提供的未提交改动。',
    masked: '新增行中的密钥已遮盖，应用补丁后请补回。',
    leftOut: (reason, files) => `未包含（${reason}）：${files}`,
    reasons: {
      secret: '遮盖密钥会使补丁无法应用',
      filtered: 'git 通过过滤器存储，如加密或 LFS',
      'too-large': '过大：单个文件限 4 MB，总计限 32 MB',
      unreadable: '无法读取',
      'other-repository': '位于子模块或本仓库之外',
      ignored: '被 git 忽略',
      altered: '已不含本任务的修改',
      'not-own': '日志未表明是本任务所改',
    },
  },
}

export const PATCH = { en, zh }
