import { mkdir, mkdtemp, realpath, rm, utimes, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { ProblemError, throwProblem, toProblem } from '../../shared/problem'
import type { Language } from '../../shared/settings'
import type { Sample } from '../agents/sample'
import { SAMPLE_WRITERS } from '../agents/samples'
import { type Git, isolatedGit } from './git'
import { checkoutApi } from './stories/checkout-api'
import { invoices, newsletter } from './stories/finished'
import { ledger } from './stories/ledger'
import { linkd } from './stories/linkd'
import { rota } from './stories/rota'
import { storefront } from './stories/storefront'
import { tailgrep } from './stories/tailgrep'
import type { Say, Story } from './story'
import { toSample } from './to-sample'

const STORIES = [checkoutApi, linkd, rota, tailgrep, storefront, ledger, newsletter, invoices]
const DAY = 86_400_000

/** File times are set back, since a check counts as stale once a file is newer than it. */
async function writeDated(file: string, content: string, at: number): Promise<void> {
  await mkdir(dirname(file), { recursive: true })
  await writeFile(file, content)
  await utimes(file, new Date(at), new Date(at))
}

async function writeLog(sample: Sample, home: string): Promise<void> {
  const writer = SAMPLE_WRITERS.find((each) => each.canTell(sample))
  if (!writer) throw new ProblemError('internal', null, `No log format can tell the sample in ${sample.workspace}`)
  for (const [path, content] of Object.entries(writer.files(sample)))
    await writeDated(join(home, path), content, sample.endedAt)
}

async function writeStory(story: Story, home: string, git: Git): Promise<void> {
  const workspace = join(home, 'projects', story.project)
  const earlier = story.earlier && toSample({ ...story, ...story.earlier }, workspace, Date.now())
  const { sample, edited } = toSample(story, workspace, Date.now(), earlier?.edited)

  const before = sample.startedAt - DAY
  for (const [path, content] of Object.entries(story.files)) await writeDated(join(workspace, path), content, before)
  await git(workspace, before, 'init', '--template=')
  await git(workspace, before, 'symbolic-ref', 'HEAD', `refs/heads/${story.branch}`)
  await git(workspace, before, 'add', '.')
  await git(workspace, before, 'commit', '-m', `Set up ${story.project}`)

  for (const [path, { content, at }] of edited) await writeDated(join(workspace, path), content, at)
  if (story.afterwards) {
    const { type, message } = story.afterwards
    const after = sample.endedAt + 120_000
    await git(workspace, after, 'add', '.')
    await git(workspace, after, ...(type === 'stash' ? ['stash', 'push'] : ['commit']), '-m', message)
  }
  if (earlier) await writeLog(earlier.sample, home)
  await writeLog(sample, home)
}

/** A temporary home folder that holds sample logs and the projects they worked on. */
export async function createDemoHome(language: Language): Promise<{ home: string; remove(): Promise<void> }> {
  const home = await realpath(await mkdtemp(join(tmpdir(), 'carryover-demo-')))
  const remove = (): Promise<void> => rm(home, { recursive: true, force: true, maxRetries: 5 })
  const say: Say = (english, chinese) => (language === 'zh' ? chinese : english)
  const git = await isolatedGit(home)
  const written = await Promise.allSettled(STORIES.map((story) => writeStory(story(say), home, git)))
  const failure = written.find((result) => result.status === 'rejected')
  if (failure) {
    await remove()
    throwProblem(toProblem(failure.reason, home))
  }
  return { home, remove }
}
