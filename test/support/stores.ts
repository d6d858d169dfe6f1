// Every kind of store that Carryover reads, each with one finished sample task, and ways to change its records.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { decompress } from 'fzstd'
import { agentById } from '../../src/main/agents'
import { viewMemory } from '../../src/main/analysis/memory'
import { Conversation } from '../../src/main/tasks/reading/conversation'
import { readRowData, rowDataOf } from '../../src/main/tasks/reading/head-and-tail'
import { analyseLog } from '../../src/main/tasks/reading/whole-log'
import { jsonLines, scratchFolder, writeFiles } from './files'
import * as claude from './logs/claude-code'
import * as cline from './logs/cline'
import * as codex from './logs/codex'
import * as copilot from './logs/copilot-cli'
import * as cursor from './logs/cursor'
import * as dsh from './logs/dsh'
import * as gemini from './logs/gemini-cli'
import * as opencode from './logs/opencode'
import * as opencode2 from './logs/opencode2'
import * as pi from './logs/pi'
import * as qwen from './logs/qwen-code'
import * as roo from './logs/roo'
import { frame } from './zstd'

export const WORKSPACE = '/work/sample'

function compressedRollout(home, workspace) {
  const file = codex.writeSample(home, workspace)
  writeFileSync(`${file}.zst`, frame(readFileSync(file)))
  rmSync(file)
  return `${file}.zst`
}

const kiloDatabase = (home, workspace) =>
  opencode.writeDatabase(home, opencode.SAMPLE, { workspace, file: join(opencode.dataFolder(home, 'kilo'), 'kilo.db') })

export const STORES = [
  ['Claude Code', 'claude-code', 'lines', claude.writeSample],
  ['Cline sessions', 'cline', 'document', cline.writeSample],
  ['Cline task folders', 'cline', 'document', cline.writeSampleLegacy],
  ['Codex', 'codex', 'lines', codex.writeSample],
  ['Codex, compressed', 'codex', 'frames', compressedRollout],
  ['Copilot CLI', 'copilot-cli', 'lines', copilot.writeSample],
  ['Cursor transcripts', 'cursor', 'lines', cursor.writeSample],
  ['Cursor command', 'cursor', 'rows', cursor.writeSampleStore],
  ['Cursor editor', 'cursor', 'rows', cursor.writeSampleEditor],
  ['DeepSeek Harness', 'dsh', 'lines', dsh.writeSample],
  ['DeepSeek Harness, compressed', 'dsh', 'frames', dsh.writeSampleZstd],
  ['Gemini CLI', 'gemini-cli', 'lines', gemini.writeSample],
  ['Gemini CLI, older JSON', 'gemini-cli', 'document', gemini.writeSampleLegacy],
  ['OpenCode', 'opencode', 'database', opencode.writeSample],
  ['OpenCode 2', 'opencode', 'database', opencode2.writeSample],
  ['OpenCode, older JSON', 'opencode', 'files', opencode.writeSampleLegacy],
  ['Kilo Code', 'kilo', 'database', kiloDatabase],
  ['pi', 'pi', 'lines', pi.writeSample],
  ['Qwen Code', 'qwen-code', 'lines', qwen.writeSample],
  ['Roo Code', 'roo', 'document', roo.writeSample],
].map(([name, agent, layout, write]) => ({ name, agent, layout, write }))

export const storesWith = (...layouts) => STORES.filter(({ layout }) => layouts.includes(layout))

export function sampleOf(store, { home = scratchFolder(), workspace = WORKSPACE } = {}) {
  const file = store.write(home, workspace)
  return {
    ...store,
    home,
    file,
    log: () => agentById(store.agent).logsAt(file)[0],
    files: () =>
      readdirSync(home, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => join(parentPath, name)),
  }
}

/** Rewrites a log's text, whether or not it is compressed. */
export function editText({ layout, file }, edit) {
  const bytes = readFileSync(file)
  const text = edit(Buffer.from(layout === 'frames' ? decompress(bytes) : bytes).toString())
  writeFileSync(file, layout === 'frames' ? Buffer.concat(text.split(/(?<=\n)/).map(frame)) : text)
}

/** Rewrites the list of records of a log that is one file of text, or a list of rows. */
export function editRecords(sample, edit) {
  if (sample.layout === 'rows') return cursor.editMessages(sample.file, edit)
  editText(sample, (text) => {
    if (sample.layout !== 'document')
      return jsonLines(
        edit(
          text
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line)),
        ),
      )
    const value = JSON.parse(text)
    return JSON.stringify(Array.isArray(value) ? edit(value) : { ...value, messages: edit(value.messages) })
  })
}

/** Adds a record at a share of the way through the log. In OpenCode's stores it is a part of a message. */
export function addRecord(sample, record, share = 0.5) {
  const { layout, file } = sample
  const between = (first, last) => first + Math.round(share * (last - first))
  if (layout !== 'database' && layout !== 'files') {
    return editRecords(sample, (records) => records.toSpliced(between(1, records.length), 0, record))
  }
  if (sample.write === opencode2.writeSample) return opencode2.addPart(file, record, share)
  const message = opencode.messageId(between(1, opencode.SAMPLE.length))
  const id = `prt_${message}_added${share}`
  const data = JSON.stringify(record)
  if (layout === 'files') return writeFiles(dirname(file), { [`../../part/${message}/${id}.json`]: data })
  const database = opencode.openStore(file)
  database.exec(
    `replace into part values ('${id}', '${message}', '${opencode.SESSION_ID}', 0, '${data.replaceAll("'", "''")}')`,
  )
  database.close()
}

const rowOf = ({ empty, ending, waiting, title, openTodos, lastCheck, session }) => ({
  empty,
  ending,
  waiting,
  title,
  openTodos,
  checkFailed: lastCheck?.failed,
  workspace: session.workspace,
})

/** What a person sees of an analysed log, apart from record numbers, which added records shift. */
export function shown(log, analysis) {
  const { work, memory, progress, position } = analysis
  const rows = [...new Conversation(log, analysis).all()].map(({ role, text, result }) => ({ role, text, result }))
  const withoutPlaces = (key, value) => (key === 'record' || key === 'file' ? undefined : value)
  const rest = JSON.parse(
    JSON.stringify({ work, progress, turn: position.turn, facts: viewMemory(memory).facts }, withoutPlaces),
  )
  return { row: rowOf(rowDataOf(analysis)), rows, ...rest }
}

export const listed = (log) => rowOf(readRowData(log))

/** The quick listing and the full reading of a log. */
export async function seen(log) {
  return { listed: listed(log), ...shown(log, await analyseLog(log, null, null)) }
}
