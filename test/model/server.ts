import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { createClient } from '../../src/model/client.ts';

export const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
export const delta = (fields, finish_reason = null) => event({ choices: [{ index: 0, delta: fields, finish_reason }] });
export const DONE = 'data: [DONE]\n\n';
export const ending = (reason = 'stop') => delta({}, reason) + DONE;
export const HELLO = delta({ content: 'Hello' }) + ending();

/** An endpoint that gives each answer in turn and then repeats the last. An answer is a body or a handler. */
export async function serve(t, ...answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (!request.url.includes('/chat/completions')) return response.writeHead(404).end();
    const answer = answers[requests.length] ?? answers.at(-1);
    requests.push({ url: request.url, headers: request.headers, body: await json(request), at: performance.now() });
    response.setHeader('content-type', 'text/event-stream');
    if (typeof answer === 'function') await answer(response);
    else response.end(answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${server.address().port}/v1`;
  const ask = ({ client, request, silenceMs = 20_000, stallMs, ...options } = {}) =>
    createClient({ endpoint, ...client }, { backoffMs: 4, silenceMs, stallMs }).respond(
      { messages: [{ role: 'user', content: 'Hi' }], ...request },
      { signal: new AbortController().signal, onProgress() {}, ...options },
    );
  return { endpoint, requests, ask };
}

/** Lets the client read each piece before it sends the next. */
export const inPieces = (body, nextSize) => async (response) => {
  const bytes = Buffer.from(body);
  for (let at = 0; at < bytes.length;) {
    response.write(bytes.subarray(at, (at += nextSize())));
    await new Promise(setImmediate);
  }
  response.end();
};

export const failing = (status, error, headers) => (response) =>
  response.writeHead(status, headers).end(typeof error === 'string' ? error : JSON.stringify({ error }));
