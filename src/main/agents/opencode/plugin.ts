import { ASK } from '../common/hook-plugin'

/**
 * One plugin for both versions: 1.x calls `server`, and 2.x calls `setup`. A message that is stored during a turn's last
 * request would make the agent ask the model once more. So the reminder is added to each request, until a tool call
 * shows that another request will follow, and only then is it stored.
 */
export const PLUGIN = `${ASK}
/** By session: its last compaction, and the reminder that is not yet stored. */
const sessions = new Map()

async function reminderFor(sessionId, compaction) {
  if (sessions.get(sessionId)?.compaction !== compaction) {
    sessions.set(sessionId, { compaction, text: await ask({ sessionId }) })
  }
  return sessions.get(sessionId)
}

async function store(sessionId, save) {
  const reminder = sessions.get(sessionId)
  const text = reminder?.text
  if (!text) return
  reminder.text = ''
  try {
    await save(text, reminder)
  } catch {
    reminder.text = text
  }
}

const isCheckpoint = (part) => part.type === 'compaction' || part.text?.startsWith('<conversation-checkpoint>')

export default {
  id: 'carryover',

  async setup({ session, tool }) {
    await session.hook('context', async ({ sessionID, messages }) => {
      const at = messages.findLastIndex(({ content }) => content.some(isCheckpoint))
      if (at < 0) return
      const { text } = await reminderFor(sessionID, messages[at].id ?? JSON.stringify(messages[at]))
      if (text) messages.splice(at + 1, 0, { role: 'user', content: [{ type: 'text', text }] })
    })
    await tool.hook('execute.after', ({ sessionID }) =>
      store(sessionID, (text) => session.synthetic({ sessionID, text, description: 'Carryover', resume: false })),
    )
  },

  server: async ({ client }) => ({
    async 'experimental.chat.messages.transform'(_, { messages }) {
      const at = messages.findLastIndex(({ info }) => info.summary === true && info.finish && !info.error)
      const users = messages.filter(({ info }) => info.role === 'user').map(({ info }) => info)
      if (at < 0 || users.length === 0) return
      const reminder = await reminderFor(users[0].sessionID, messages[at].info.id)
      reminder.user = users.reduce((latest, each) => (each.time.created > latest.time.created ? each : latest))
      if (reminder.text) messages.splice(at + 1, 0, { info: reminder.user, parts: [{ type: 'text', text: reminder.text }] })
    },
    // The turn goes on with the settings of its latest message, so this one has to repeat them.
    'tool.execute.after': ({ sessionID }) =>
      store(sessionID, (text, { user: { agent, model, variant = model.variant, system, format } }) => {
        const parts = [{ type: 'text', text, synthetic: true }]
        const body = { agent, model, variant, system, format, parts, noReply: true }
        return client.session.prompt({ path: { id: sessionID }, body, throwOnError: true })
      }),
  }),
}
`
