import type { Action } from '../../model/events'

const PLAN_FILE = /(?:^|[\\/])plans[\\/][^\\/]+\.md$/

/** Some agents log a plan only as edits to a file. This is that file's text after an action that succeeded. */
export function planAfter(plan: string, action: Action | undefined): string {
  let text = plan
  for (const edit of action?.type === 'edit' ? action.edits : []) {
    if (!PLAN_FILE.test(edit.path)) continue
    if (edit.type === 'patch') for (const { before, after } of edit.hunks) text = text.replace(before, () => after)
    else text = edit.type === 'write' ? edit.content : ''
  }
  return text
}
