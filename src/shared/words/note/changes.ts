// The Changes section.
import type { ProblemCode } from '../../problem'
import type { Change, Repository, Verdict } from '../../work'
import { counted } from '../grammar'
import { TERMS } from '../terms'

export type Operation = NonNullable<Repository['operation']>
export type Holder = NonNullable<Change['foundIn']>['type']

export const HOLDERS = { commit: '提交', stash: '储藏', branch: '分支' }
export const OPERATIONS = { merge: '合并', rebase: '变基', 'cherry-pick': '拣选', revert: '还原', bisect: '二分查找' }

const en = {
  changes: {
    verdicts: {
      present: 'in the working tree, uncommitted',
      committed: 'committed',
      altered: 'changed since, and no longer holds the agent’s edit',
      missing: 'the agent’s edit is not in the working tree',
      unclaimed: 'changed, but not by an edit in the log',
      unverified: 'edited according to the log',
    } satisfies Record<Verdict, string>,
    added: 'new',
    deleted: 'deleted',
    renamed: (from: string): string => `renamed from ${from}`,
    ignored: 'ignored by git',
    symbols: (names: string): string => `in ${names}`,
    foundIn: (holder: Holder, name: string): string => `found in ${holder} ${name}`,
    unconfirmed: 'last edit has no result in the log',
    edited: 'Edited',
    files: (names: string[], more: number): string =>
      `${names.join(', ')}${more > 0 ? ` and ${counted(more, 'more file')}` : ''}`,
    inLog: 'Edited, by the log',
    afterCommit: 'Edited after the log’s last commit',
    beforeCommit: 'Last edited before that commit',
    outside: 'Edited outside the workspace, by the log',
    commit: (name: string, files: string | null, unpushed: boolean): string =>
      `${name}${unpushed ? ', not pushed' : ''}${files ? `, with ${files}` : ''}`,
    loggedCommit: (name: string): string => `Commit in the log${name && `: ${name}`}`,
    olderCommits: (n: number): string => counted(n, 'older commit'),
    sideEffect: 'Ran, with an effect that the diff does not show',
    moreUnclaimed: (n: number): string => `${counted(n, 'more file')} changed, but not by an edit in the log`,
    none: 'No uncommitted change, and no edit in the log',
    noneInLog: 'No edit in the log',
  },
  git: {
    at: (branch: string | null, head: string | null): string =>
      `${branch ? `Branch ${branch}` : 'Detached HEAD'}${head ? ` at ${head}` : ', with no commit yet'}`,
    standIn: (folder: string): string => `in ${folder}, as the workspace is gone`,
    wasOnBranch: (branch: string): string => `the task ran on branch ${branch}`,
    wasAtHead: (head: string): string => `HEAD has moved from ${head}`,
    operation: (operation: Operation): string => `A ${operation} is in progress`,
    pushed: 'Pushed, as far as this clone knows',
    notPushed: (n: number): string =>
      n > 0 ? `Not pushed: no remote branch has the last ${n === 1 ? 'commit' : `${n} commits`}` : 'Not pushed',
    noRemote: 'Not pushed: git knows no remote branch',
    pushedInLog: 'The log shows the last commit pushed',
    notPushedInLog: 'The log shows no push of the last commit',
    pushFailed: 'The last push failed',
    and: '. ',
    pullRequest: 'Pull request',
    notChecked: (why: string): string => `Git was not checked: ${why}`,
    problems: TERMS.en.gitProblem as Partial<Record<ProblemCode, string>>,
  },
}

const zh: typeof en = {
  changes: {
    verdicts: {
      present: '在工作区中，尚未提交',
      committed: '已提交',
      altered: '之后又有变动，已不含智能体的修改',
      missing: '智能体的修改不在工作区中',
      unclaimed: '有改动，但并非来自日志中的编辑',
      unverified: '仅见于日志的编辑',
    },
    added: '新增',
    deleted: '已删除',
    renamed: (from) => `由 ${from} 重命名而来`,
    ignored: '被 git 忽略',
    symbols: (names) => `涉及 ${names}`,
    foundIn: (holder, name) => `见${HOLDERS[holder]} ${name}`,
    unconfirmed: '最后一次编辑在日志中没有结果',
    edited: '已编辑',
    files: (names, more) => `${names.join('、')}${more > 0 ? `，另有 ${more} 个文件` : ''}`,
    inLog: '日志中的编辑',
    afterCommit: '日志中最后一次提交之后的编辑',
    beforeCommit: '该提交之前的编辑',
    outside: '日志中工作区之外的编辑',
    commit: (name, files, unpushed) => `${name}${unpushed ? '，尚未推送' : ''}${files ? `，包含 ${files}` : ''}`,
    loggedCommit: (name) => `日志中的提交${name && `：${name}`}`,
    olderCommits: (n) => `${n} 个更早的提交`,
    sideEffect: '已执行，其影响不会显示在 diff 中',
    moreUnclaimed: (n) => `另有 ${n} 个文件有改动，但并非来自日志中的编辑`,
    none: '没有未提交的改动，日志中也没有编辑',
    noneInLog: '日志中没有编辑',
  },
  git: {
    at: (branch, head) => `${branch ? `分支 ${branch}` : '分离的 HEAD'}，${head ? `位于 ${head}` : '尚无提交'}`,
    standIn: (folder) => `工作区已不存在，改为核对 ${folder}`,
    wasOnBranch: (branch) => `任务原先在分支 ${branch} 上`,
    wasAtHead: (head) => `HEAD 原先位于 ${head}`,
    operation: (operation) => `${OPERATIONS[operation]}（${operation}）尚未完成`,
    pushed: '据本地仓库所知，已推送',
    notPushed: (n) => (n > 0 ? `尚未推送：最近 ${n} 个提交不在任何远程分支上` : '尚未推送'),
    noRemote: '尚未推送：git 没有任何远程分支的记录',
    pushedInLog: '日志显示最后一次提交已推送',
    notPushedInLog: '日志中没有最后一次提交的推送记录',
    pushFailed: '最后一次推送失败',
    and: '。',
    pullRequest: '拉取请求',
    notChecked: (why) => `未能核对 git：${why}`,
    problems: TERMS.zh.gitProblem,
  },
}

export const CHANGES = { en, zh }
