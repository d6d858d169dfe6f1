import { language } from './language'
import { countStalled } from './state/overview'
import { overview } from './state/stores'

function updateDocument(): void {
  const { settings, tasks } = overview.get()
  const root = document.documentElement
  const tag = language === 'zh' ? 'zh-Hans' : 'en'
  if (root.lang !== tag) root.lang = tag
  if (root.dataset.theme !== settings.theme) root.dataset.theme = settings.theme

  const stalled = countStalled(tasks)
  document.title = stalled > 0 ? `(${stalled}) Carryover` : 'Carryover'
}

/** Language, theme and title live outside React's root. */
export function keepDocumentInStep(): void {
  updateDocument()
  overview.subscribe(updateDocument)
}
