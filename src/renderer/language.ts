import { useSyncExternalStore } from 'react'
import { chooseLanguage, type Language } from '../shared/settings'
import { type WindowWords, windowWords } from '../shared/words/window'
import { overview } from './state/stores'

const chosen = (): Language => chooseLanguage(overview.get().settings.language, navigator.language)

/** These two follow the settings, so read them where they are used and keep no copy. */
export let language: Language = chosen()
export let words: WindowWords = windowWords(language)

overview.subscribe(() => {
  if (chosen() === language) return
  language = chosen()
  words = windowWords(language)
})

/** Draws a component again when the language changes. Only the root and what is under `memo` need it. */
export const useLanguage = (): Language => useSyncExternalStore(overview.subscribe, () => language)
