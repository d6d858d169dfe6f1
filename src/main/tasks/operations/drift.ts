// Which agents have written what Carryover cannot read. It reads nothing itself, so ask once the logs have been grouped.
import type { Drift, Unknowns } from '../../../shared/drift'
import { type Problem, unknownFormat } from '../../../shared/problem'
import type { Agent } from '../../agents/agent'
import { fieldNames, withType } from '../../analysis/unknown-records'
import type { RowData } from '../reading/head-and-tail'
import { STALL_MATTERS_MS } from '../rows/status'
import type { TaskList } from '../task-list'

/** One log or store in which something was not understood. */
interface Finding {
  agent: Agent
  version?: string
  /** Set if it may hide a task or change its status. A few new records among known ones do not. */
  problem: Problem | null
  unknown?: RowData['unknown']
  modifiedAt?: number
}

const VERSION = /^v?\d[\w.+-]{0,39}$/

export const sortedVersions = (versions: (string | undefined)[]): string[] =>
  [...new Set(versions)]
    .filter((version): version is string => VERSION.test(version ?? ''))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))

function problemOf(file: string, { problem, unknown }: RowData): Problem | null {
  if (problem?.code === 'unknown-version') return problem
  if (unknown?.areMost)
    return unknownFormat(file, 'most of its records are of types that Carryover does not know').problem
  return unknown?.ending ? unknownFormat(file, 'it ends in a way that Carryover does not know').problem : null
}

export function findingsOf({ foundLogs, logCache }: TaskList): Finding[] {
  const findings: Finding[] = foundLogs.problemsByAgent
    .filter(({ problem }) => problem.code === 'unknown-version')
    .map(({ agent, problem }) => ({ agent, problem, version: problem.format?.version }))
  for (const { agent, log } of foundLogs.byKey.values()) {
    const rowData = logCache.lastRowData(log.key)
    if (!rowData?.unknown && rowData?.problem?.code !== 'unknown-version') continue
    const problem = problemOf(log.file, rowData)
    const version = problem?.format?.version ?? rowData.session.version
    findings.push({ agent, version, problem, unknown: rowData.unknown, modifiedAt: log.modifiedAt })
  }
  return findings
}

/** A log that is too old to be listed as stalled is no reason to warn. */
export function driftOf(taskList: TaskList, now = Date.now()): Drift[] {
  const recent = findingsOf(taskList).filter(
    ({ problem, modifiedAt = now }) => problem && now - modifiedAt <= STALL_MATTERS_MS,
  )
  return [...new Set(recent.map(({ agent }) => agent))].map(({ id, name }) => {
    const versions = sortedVersions(recent.filter(({ agent }) => agent.id === id).map(({ version }) => version))
    return { agent: id, name, version: versions.at(-1) ?? null }
  })
}

export function unknownsIn(findings: Finding[]): Unknowns {
  const formats = new Map<string, Unknowns['formats'][number]>()
  for (const { problem, unknown } of findings) {
    if (unknown || !problem) continue
    const format = { number: problem.format?.number ?? null, names: fieldNames(problem.format?.names ?? []) }
    const key = JSON.stringify(format)
    formats.set(key, { ...format, count: (formats.get(key)?.count ?? 0) + 1 })
  }
  return {
    versions: sortedVersions(findings.map(({ version }) => version)),
    formats: [...formats.values()],
    endings: [...new Set(findings.flatMap(({ unknown }) => unknown?.ending ?? []))],
    records: findings.flatMap(({ unknown }) => unknown?.types ?? []).reduce(withType, []),
  }
}
