import { describe, expect, test } from 'vitest'
import { exportNote } from '../../src/main/handoff'
import { reply, user } from '../analysis/memory/session'
import { fact, fakeSecret, LOG, midway, noteOf, RULE, report, run, said } from './reports'

describe('an export', () => {
  const token = fakeSecret('ghp_')
  const patch = { text: `--- a/README.md\n+++ b/README.md\n+\`\`\`\n+[masked]\n`, masked: [], leftOut: [] }

  test('has a plain file name', () => {
    const task = report({ title: '../Fix: 发票 "totals"?' })
    expect(exportNote(noteOf(task), task, { format: 'markdown', patch: null }).fileName).toBe(
      'handoff-fix-发票-totals.md',
    )
  })

  test('names what its patch leaves out, and why', () => {
    const options = { patch: { ...patch, leftOut: [{ path: 'vault.txt', reason: 'filtered' }] } }
    const exported = (format) => exportNote(noteOf(report()), report(), { ...options, format }).content
    expect(exported('markdown')).toMatch(/^- Left out, .*filter.*: `vault.txt`$/m)
    expect(JSON.parse(exported('json')).patchLeftOut).toEqual(options.patch.leftOut)
  })

  test('fences its patch so that the patch cannot close the fence', () => {
    const { content } = exportNote(noteOf(report()), report(), { format: 'markdown', patch })
    expect(content).toContain('## Patch\n````diff\n--- a/README.md\n+++ b/README.md\n+```\n+[masked]\n````\n')
  })

  test.each(['markdown', 'json'])('as %s holds no secret, wherever it stood', (format) => {
    const task = midway({
      title: `${'x'.repeat(60)} ${token}`,
      ...said(user(`Use ${token}`), reply(`Using\n${token}`)),
      facts: [fact('error', `${'y'.repeat(289)} ${token}`)],
      commands: [run(`TOKEN=${token} npm test`, 'failed')],
      todos: [{ text: token, status: 'pending' }],
      error: { code: null, message: token, retryHelps: null },
    })
    const note = noteOf(task, {
      edits: [{ lineId: 'mine', heading: 'goal', original: '', text: token, pinned: false, dropped: false }],
    })
    const { content, fileName } = exportNote(note, task, { format, patch })
    expect(`${content}${fileName}`.toLowerCase()).not.toContain('a1b2c3d4e')
    expect(content).not.toContain('ghp_a')
    expect(note.masked).toEqual([{ kind: 'GitHub token', hint: 'ghp_…' }])
  })

  test('as JSON keeps each line’s source', () => {
    const { task, sections } = JSON.parse(
      exportNote(noteOf(report()), report(), { format: 'json', patch: null }).content,
    )
    expect([task.logFile, sections[1].lines[0].source]).toEqual([LOG, RULE.source])
  })
})
