// The four APIs that the agents speak. Each turns one scripted reply, `{ say, call, tokens }`, into server-sent events.
import { randomBytes } from 'node:crypto'

const OUTPUT_TOKENS = 50

const newId = (prefix) => `${prefix}_${randomBytes(12).toString('hex')}`
const named = (type, rest) => `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`
const data = (value) => `data: ${JSON.stringify(value)}\n\n`

function messages({ say, call, tokens }, { model }) {
  const usage = { input_tokens: tokens, output_tokens: OUTPUT_TOKENS }
  const blocks = [
    say && [
      { type: 'text', text: '' },
      { type: 'text_delta', text: say },
    ],
    call && [
      { type: 'tool_use', id: newId('toolu'), name: call.name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
    ],
  ].filter(Boolean)
  return [
    named('message_start', {
      message: { id: newId('msg'), type: 'message', role: 'assistant', model, content: [], stop_reason: null, usage },
    }),
    ...blocks.flatMap(([block, delta], index) => [
      named('content_block_start', { index, content_block: block }),
      named('content_block_delta', { index, delta }),
      named('content_block_stop', { index }),
    ]),
    named('message_delta', { delta: { stop_reason: call ? 'tool_use' : 'end_turn', stop_sequence: null }, usage }),
    named('message_stop'),
  ]
}

function responseCall({ name, namespace, input }) {
  const call = { call_id: newId('call'), name, namespace }
  return typeof input === 'string'
    ? { ...call, type: 'custom_tool_call', id: newId('ctc'), status: 'completed', input }
    : { ...call, type: 'function_call', id: newId('fc'), arguments: JSON.stringify(input) }
}

function responses({ say, call, encrypted, tokens }) {
  const id = newId('resp')
  const items = [
    encrypted && { type: 'compaction', id: newId('cmp'), encrypted_content: randomBytes(200).toString('base64url') },
    say && {
      type: 'message',
      id: newId('msg'),
      role: 'assistant',
      phase: call ? 'commentary' : 'final_answer',
      content: [{ type: 'output_text', text: say }],
    },
    call && responseCall(call),
  ].filter(Boolean)
  const usage = { input_tokens: tokens, output_tokens: OUTPUT_TOKENS, total_tokens: tokens + OUTPUT_TOKENS }
  return [
    named('response.created', { response: { id } }),
    ...items.flatMap((item) => ['added', 'done'].map((stage) => named(`response.output_item.${stage}`, { item }))),
    named('response.completed', { response: { id, usage } }),
  ]
}

/** Only this one can hang in mid-reply, or give another reason to finish. */
function chatCompletions({ say, call, tokens, hangs, finish }, { model }) {
  const chunk = (delta, reason = null, usage) =>
    data({
      id: 'chat',
      object: 'chat.completion.chunk',
      model,
      choices: [{ index: 0, delta, finish_reason: reason }],
      usage,
    })
  const called = call && { name: call.name, arguments: JSON.stringify(call.input) }
  const usage = { prompt_tokens: tokens, completion_tokens: OUTPUT_TOKENS, total_tokens: tokens + OUTPUT_TOKENS }
  const first = chunk({ role: 'assistant', content: say })
  if (hangs) return [first]
  return [
    first,
    ...(call ? [chunk({ tool_calls: [{ index: 0, id: newId('call'), type: 'function', function: called }] })] : []),
    chunk({}, finish ?? (call ? 'tool_calls' : 'stop'), usage),
    'data: [DONE]\n\n',
  ]
}

export function generatedContent({ say, call, tokens }) {
  const parts = [say && { text: say }, call && { functionCall: { name: call.name, args: call.input } }].filter(Boolean)
  return {
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
    usageMetadata: {
      promptTokenCount: tokens,
      candidatesTokenCount: OUTPUT_TOKENS,
      totalTokenCount: tokens + OUTPUT_TOKENS,
    },
  }
}

/** By how a request's path ends. */
export const STREAMS = {
  '/messages': messages,
  '/responses': responses,
  '/chat/completions': chatCompletions,
  ':streamGenerateContent': (reply) => [data(generatedContent(reply))],
}
