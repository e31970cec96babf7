import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
const named = (type, fields) => `event: ${type}\n${data({ type, ...fields })}`;
const chunk = (choice, usage) =>
  data({
    id: 'chatcmpl-0123456789abcdefghijklmnopqrs',
    object: 'chat.completion.chunk',
    created: 1,
    model: 'm',
    choices: [{ index: 0, ...choice }],
    usage,
  });
const usage = { input_tokens: 1000, output_tokens: 100 };

const PROTOCOLS = {
  completions: {
    start: chunk({ delta: { role: 'assistant' } }),
    token: (content) => chunk({ delta: { content }, finish_reason: null }),
    end: `${chunk({ delta: {}, finish_reason: 'stop' }, { prompt_tokens: 1000, completion_tokens: 100 })}data: [DONE]\n\n`,
  },
  responses: {
    start: named('response.created', {}),
    token: (delta) =>
      named('response.output_text.delta', {
        item_id: 'msg_0123456789abcdef',
        output_index: 0,
        content_index: 0,
        delta,
      }),
    end: named('response.completed', { response: { status: 'completed', usage } }),
  },
  messages: {
    start:
      named('message_start', { message: { usage } }) +
      named('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }),
    token: (text) => named('content_block_delta', { index: 0, delta: { type: 'text_delta', text } }),
    end: named('message_delta', { delta: { stop_reason: 'end_turn' }, usage }) + named('message_stop', {}),
  },
};

/** Streams as many tokens as the request asks for, one each `intervalMs`. A token is `<number@time due>`. */
export async function startUpstream(intervalMs) {
  const streams = { open: 0, peak: 0 };
  const server = createServer({ keepAliveTimeout: 75_000 }, async (request, response) => {
    const count = Number(/Send (\d+) tokens/.exec(await text(request))[1]);
    const { start, token, end } = PROTOCOLS[/(\w+)(\?|$)/.exec(request.url)[1]];
    streams.peak = Math.max(streams.peak, ++streams.open);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(start);
    let due = performance.now();
    let sent = 0;
    (function send() {
      // Tokens are stamped with when they were due, so that falling behind shows as delay and not as a slower rate.
      response.write(token(`<${sent++}@${due.toFixed(1)}>`));
      due += intervalMs;
      if (sent < count) return void setTimeout(send, Math.max(1, Math.round(due - performance.now())));
      streams.open--;
      response.end(end);
    })();
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, streams };
}
