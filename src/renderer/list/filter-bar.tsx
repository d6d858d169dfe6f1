import { FolderTree, X } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { changeSettings } from '../actions/settings'
import { words } from '../language'
import { AGES, type Filters } from '../state/filters'
import { useOverview, useView, view } from '../state/stores'
import { setFilters } from '../state/view'
import { IconButton } from '../ui/button'
import { Select } from '../ui/fields'
import { agentChoices, projectChoices } from './filter-choices'

const filter = (change: Partial<Filters>): void => view.update((state) => setFilters(state, change))

function GroupByToggle(): ReactNode {
  const byProject = useOverview((state) => state.settings.groupBy === 'project')
  return (
    <IconButton
      icon={FolderTree}
      label={words.list.byProject}
      shortcut="g"
      aria-pressed={byProject}
      onClick={() => changeSettings({ groupBy: byProject ? 'status' : 'project' })}
    />
  )
}

export function FilterBar(): ReactNode {
  const tasks = useOverview((state) => state.tasks)
  const { agent, project, age } = useView((state) => state.filters)
  const searching = useView((state) => state.results !== null)
  const agents = useMemo(() => agentChoices(tasks), [tasks])
  const projects = useMemo(() => projectChoices(tasks), [tasks])
  return (
    <div className="filter-bar">
      <Select
        className="chip"
        aria-label={words.filter.agent}
        value={agent}
        choices={[{ value: null, label: words.filter.anyAgent }, ...agents]}
        onChange={(value) => filter({ agent: value })}
      />
      <Select
        className="chip"
        aria-label={words.filter.project}
        value={project}
        choices={[{ value: null, label: words.filter.anyProject }, ...projects]}
        onChange={(value) => filter({ project: value })}
      />
      <Select
        className="chip"
        aria-label={words.filter.age}
        value={age}
        choices={[null, ...AGES].map((value) => ({ value, label: words.filter[value ?? 'anyAge'] }))}
        onChange={(value) => filter({ age: value })}
      />
      <span className="filter-buttons">
        {(agent ?? project ?? age) !== null && (
          <IconButton
            icon={X}
            label={words.command['clear-filters']}
            onClick={() => filter({ agent: null, project: null, age: null })}
          />
        )}
        {!searching && <GroupByToggle />}
      </span>
    </div>
  )
}
