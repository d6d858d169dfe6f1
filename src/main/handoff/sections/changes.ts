import type { LineEdit, LineTag } from '../../../shared/note'
import type { Problem } from '../../../shared/problem'
import type { TaskReport } from '../../../shared/task'
import type { Change, Commit, Repository, Verdict } from '../../../shared/work'
import type { Formatter } from '../formatter'
import { demoteAfter, idOf, type Line, line, RANK } from '../line'
import { factLine, factsOf } from './facts'

const ESSENTIAL_FILES = 3
const FEW_FILES = 5
/** How many get a line of their own, and how many of the others are named in a list. */
const SINGLE_FILES = 8
const LISTED_FILES = 12
const COMMITS = 6
const LOGGED_COMMITS = 3
const LONGEST_SUBJECT = 72

/** Surprises first. */
const ORDER: Verdict[] = ['missing', 'altered', 'present', 'unverified', 'unclaimed', 'committed']

const shortHash = (name: string): string => (/^[0-9a-f]{40,}$/.test(name) ? name.slice(0, 7) : name)

export function describeProblem({ code, message }: Problem, formatter: Formatter): string {
  return formatter.say.git.problems[code] ?? formatter.code(message)
}

export function repositoryLines(repository: Repository, formatter: Formatter): Line[] {
  const { git, clauses } = formatter.say
  const { problem, branch, head, previousBranch, previousHead, operation, standIn } = repository
  if (problem) {
    return [line('changes', 'git', git.notChecked(describeProblem(problem, formatter)), { tags: ['to-confirm'] })]
  }
  const position = [git.at(branch && formatter.code(branch), head && formatter.code(shortHash(head)))]
  if (standIn) position.push(git.standIn(formatter.code(standIn)))
  if (previousBranch) position.push(git.wasOnBranch(formatter.code(previousBranch)))
  if (previousHead) position.push(git.wasAtHead(formatter.code(shortHash(previousHead))))
  return [
    line('changes', 'git', clauses(position), { source: 'git' }),
    ...(operation ? [line('changes', operation, git.operation(operation), { source: 'git' })] : []),
  ]
}

function describeChange(change: Change, formatter: Formatter): string {
  const { changes, clauses, aside } = formatter.say
  const { kind, added, removed, symbols, foundIn, renamedFrom, problem } = change
  const details = [
    (kind === 'added' || kind === 'deleted') && changes[kind],
    renamedFrom && changes.renamed(formatter.code(renamedFrom)),
    (added || removed) && `+${added ?? 0} −${removed ?? 0}`,
    symbols.length > 0 && changes.symbols(formatter.codes(symbols)),
    change.ignored && changes.ignored,
    foundIn && changes.foundIn(foundIn.type, formatter.code(shortHash(foundIn.name))),
    change.editUnconfirmed && changes.unconfirmed,
    problem && describeProblem(problem, formatter),
  ].filter((detail) => typeof detail === 'string')
  const path = formatter.code(change.path)
  return details.length > 0 ? aside(path, [clauses(details)]) : path
}

const isOutside = ({ path }: Change): boolean => /^(?:[\\/]|[A-Za-z]:)/.test(path)

/** Of a long list, the latest edits are those to keep. */
function inOrder(changes: Change[]): Change[] {
  const recency = ({ source }: Change): number => (changes.length > FEW_FILES ? (source?.record ?? 0) : 0)
  return changes.toSorted(
    (one, other) => ORDER.indexOf(one.verdict) - ORDER.indexOf(other.verdict) || recency(other) - recency(one),
  )
}

function fileLine(change: Change, formatter: Formatter): Line {
  const { path, verdict, source } = change
  const tags: LineTag[] = verdict === 'unverified' ? ['to-confirm'] : []
  const rank = verdict === 'unclaimed' || verdict === 'committed' ? RANK.important : RANK.essential
  return line('changes', `file ${path}`, describeChange(change, formatter), {
    verdict,
    tags,
    source: source ?? 'git',
    rank,
  })
}

/** Names the first few. */
function listLine(subject: string, changes: Change[], most: number, rest: Partial<Line>, formatter: Formatter): Line[] {
  const [first] = changes
  if (!first) return []
  const names = changes.slice(0, most).map(({ path, kind }) => {
    return kind === 'deleted'
      ? formatter.say.aside(formatter.code(path), [formatter.say.changes.deleted])
      : formatter.code(path)
  })
  const list = formatter.say.changes.files(names, changes.length - names.length)
  const text = rest.text ? formatter.say.labelled(rest.text, list) : list
  return [line('changes', subject, text, { source: first.source ?? 'git', ...rest, text })]
}

/** What git has judged, other than the files that stand with their commit. */
function judgedLines(changes: Change[], formatter: Formatter): Line[] {
  const unclaimed = changes.filter(({ verdict }) => verdict === 'unclaimed')
  const single = changes
    .filter((change) => unclaimed.length <= ESSENTIAL_FILES || change.verdict !== 'unclaimed')
    .slice(0, SINGLE_FILES)
  const lists = ORDER.flatMap((verdict) => {
    const others = changes.filter((change) => change.verdict === verdict && !single.includes(change))
    const rank = verdict === 'unclaimed' || verdict === 'committed' ? RANK.useful : RANK.important
    return listLine(
      `files ${verdict}`,
      others,
      verdict === 'unclaimed' ? FEW_FILES : LISTED_FILES,
      { verdict, rank },
      formatter,
    )
  })
  return [
    ...demoteAfter(
      single.map((change) => fileLine(change, formatter)),
      ESSENTIAL_FILES,
      RANK.important,
    ),
    ...lists,
  ]
}

function commitLines(report: TaskReport, formatter: Formatter): Line[] {
  const { changes } = formatter.say
  const { from, commits, pushed } = report.delivery
  // A commit of the log comes without files, so the latest few say enough.
  const shown = commits.slice(0, from === 'git' ? COMMITS : LOGGED_COMMITS)
  const older = commits.slice(shown.length)
  const filesOf = (some: Commit[], most: number): string | null => {
    const paths = some.flatMap(({ files }) => files)
    const names = paths.slice(0, most).map((path) => formatter.code(path))
    return paths.length > 0 ? changes.files(names, paths.length - names.length) : null
  }
  const isMixed = from === 'git' && !pushed && commits.some((commit) => commit.pushed)
  const lines = shown.map((commit, at) => {
    const { hash, subject, source } = commit
    const name = [hash && formatter.code(hash), subject && formatter.code(subject, LONGEST_SUBJECT)]
      .filter(Boolean)
      .join(' ')
    const text = changes.commit(
      from === 'git' ? name : changes.loggedCommit(name),
      filesOf([commit], at === 0 ? LISTED_FILES : FEW_FILES),
      isMixed && !commit.pushed,
    )
    return line('changes', `commit ${hash ?? source?.record}`, text, {
      verdict: from === 'git' ? 'committed' : null,
      source: from === 'git' ? 'git' : source,
      rank: at === 0 ? RANK.important : at === 1 ? RANK.useful : RANK.detail,
    })
  })
  if (older.length === 0) return lines
  const text = changes.commit(changes.olderCommits(older.length), filesOf(older, FEW_FILES), false)
  return [
    ...lines,
    line('changes', 'older commits', text, { source: from === 'git' ? 'git' : null, rank: RANK.detail }),
  ]
}

/** Whether the work has left this machine. */
function deliveryLines({ delivery }: TaskReport, formatter: Formatter): Line[] {
  const { git } = formatter.say
  const { from, pushed, unpushed, failedPush, pullRequest } = delivery
  const byGit = pushed ? git.pushed : unpushed === null ? git.noRemote : git.notPushed(unpushed)
  const said = [
    pushed !== null && (from === 'git' ? byGit : pushed ? git.pushedInLog : git.notPushedInLog),
    failedPush && git.pushFailed,
  ].filter((part) => typeof part === 'string')
  const source = failedPush ?? (from === 'git' ? 'git' : null)
  const request = pullRequest && formatter.say.labelled(git.pullRequest, formatter.code(pullRequest.url))
  return [
    ...(said.length > 0 ? [line('changes', 'push', said.join(git.and), { source, rank: RANK.important })] : []),
    ...(request ? [line('changes', 'pull request', request, { source: pullRequest.source })] : []),
  ]
}

/** The task's files and commits, uncommitted work first. */
export function fileLines(report: TaskReport, formatter: Formatter): Line[] {
  const { changes: words } = formatter.say
  const { commits, uncommitted } = report.delivery
  const inCommits = new Set(commits.flatMap(({ files }) => files))
  const changes = inOrder(report.changes.filter(({ path }) => !inCommits.has(path)))
  const outside = changes.filter((change) => change.verdict === 'unverified' && isOutside(change))
  // That git could not be asked is said once, by the repository's line.
  const inLog = changes.filter(
    (change) => report.repository.problem && change.verdict === 'unverified' && !isOutside(change),
  )
  const later = inLog.filter(({ path }) => commits.length === 0 || uncommitted.includes(path))
  const earlier = inLog.filter((change) => !later.includes(change))
  const judged = changes.filter((change) => !outside.includes(change) && !inLog.includes(change))
  return [
    ...judgedLines(judged, formatter),
    ...listLine(
      'edited',
      later,
      LISTED_FILES,
      { text: commits.length > 0 ? words.afterCommit : words.inLog },
      formatter,
    ),
    ...commitLines(report, formatter),
    ...listLine('edited earlier', earlier, SINGLE_FILES, { text: words.beforeCommit, rank: RANK.useful }, formatter),
    ...deliveryLines(report, formatter),
    ...listLine('outside', outside, 2, { text: words.outside, rank: RANK.detail }, formatter),
  ]
}

/** A file whose line the person pinned, rewrote or dropped keeps that line, and stands in no list. */
function withEditedApart(report: TaskReport, edits: LineEdit[], formatter: Formatter): Line[] {
  const together = fileLines(report, formatter)
  const ids = edits.map(({ lineId }) => lineId).filter((id) => !together.some((each) => each.id === id))
  const apart = report.changes.filter(({ path }) => ids.includes(idOf('changes', `file ${path}`)))
  if (apart.length === 0) return together
  const isListed = (path: string): boolean => !apart.some((change) => change.path === path)
  const commits = report.delivery.commits.map((commit) => ({ ...commit, files: commit.files.filter(isListed) }))
  const changes = report.changes.filter(({ path }) => isListed(path))
  const listed = fileLines({ ...report, changes, delivery: { ...report.delivery, commits } }, formatter)
  return [...apart.map((each) => fileLine(each, formatter)), ...listed]
}

export function changeLines(report: TaskReport, edits: LineEdit[], formatter: Formatter): Line[] {
  const { changes } = formatter.say
  const { problem, moreUnclaimed } = report.repository
  const lines = withEditedApart(report, edits, formatter)
  if (moreUnclaimed > 0) lines.push(line('changes', 'more', changes.moreUnclaimed(moreUnclaimed), { source: 'git' }))
  if (report.changes.length === 0) {
    lines.unshift(
      line('changes', 'none', problem ? changes.noneInLog : changes.none, { source: problem ? null : 'git' }),
    )
  }
  const effectLines = factsOf(report, 'side-effect').map((fact) => factLine(fact, formatter))
  return [...repositoryLines(report.repository, formatter), ...lines, ...effectLines]
}
