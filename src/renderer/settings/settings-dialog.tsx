import { type ReactNode, useEffect } from 'react'
import { SettingsSchema } from '../../shared/settings'
import { mayAskToNotify } from '../actions/alerts'
import { changeSettings, loadTools } from '../actions/settings'
import { host } from '../host'
import { words } from '../language'
import { useOverview } from '../state/stores'
import { Dialog } from '../ui/dialog'
import { Select, Switch } from '../ui/fields'
import { ScrollArea } from '../ui/scroll-area'
import { ArchiveSettings } from './archive'
import { BrowserNotifications } from './browser-notifications'
import { ExtraFolders } from './extra-folders'
import { Hooks } from './hooks'
import { Setting, SettingsSection } from './setting'
import { Terminal } from './terminal'

const LANGUAGE_NAMES = { en: 'English', zh: '简体中文' }

type Flag = 'notifications' | 'showStopped' | 'includeProgress' | 'startAtLogin'

function FlagSetting({ name, unavailable }: { name: Flag; unavailable?: string }): ReactNode {
  const checked = useOverview((state) => state.settings[name])
  return (
    <Setting label={words.settings[name]} help={unavailable ?? words.settings[`${name}Help`]}>
      {(id) => (
        <Switch
          id={id}
          checked={checked}
          disabled={unavailable !== undefined}
          onCheckedChange={(on) => changeSettings({ [name]: on })}
        />
      )}
    </Setting>
  )
}

function Appearance(): ReactNode {
  const { theme, language } = useOverview((state) => state.settings)
  const themes = SettingsSchema.entries.theme.options.map((value) => ({ value, label: words.settings[value] }))
  const languages = SettingsSchema.entries.language.options.map((value) => ({
    value,
    label: value === 'system' ? words.settings.system : LANGUAGE_NAMES[value],
  }))
  return (
    <>
      <Setting label={words.settings.theme}>
        {(id) => <Select id={id} value={theme} choices={themes} onChange={(to) => changeSettings({ theme: to })} />}
      </Setting>
      <Setting label={words.settings.language} help={words.settings.languageHelp}>
        {(id) => (
          <Select id={id} value={language} choices={languages} onChange={(to) => changeSettings({ language: to })} />
        )}
      </Setting>
    </>
  )
}

export function SettingsDialog(): ReactNode {
  const inBrowser = host.kind === 'web'
  const notifications = useOverview((state) => state.settings.notifications)
  const demo = useOverview((state) => state.activity.demo)
  useEffect(() => void loadTools(), [])
  return (
    <Dialog title={words.command.settings} wide>
      <ScrollArea className="settings" label={words.command.settings}>
        <SettingsSection title={words.settings.general}>
          <Appearance />
          <FlagSetting name="notifications" />
          {inBrowser && notifications && mayAskToNotify() && <BrowserNotifications />}
          <FlagSetting name="startAtLogin" unavailable={inBrowser ? words.settings.desktopOnly : undefined} />
        </SettingsSection>
        <SettingsSection title={words.list.label}>
          <FlagSetting name="showStopped" />
          <FlagSetting name="includeProgress" />
          <Terminal />
        </SettingsSection>
        <ArchiveSettings />
        <ExtraFolders />
        {/* The samples have a home of their own, where a hook would reach no agent. */}
        {!demo && <Hooks />}
      </ScrollArea>
    </Dialog>
  )
}
