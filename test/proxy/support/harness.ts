import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '../../../src/model/client.ts';
import { toNodeListener } from '../../../src/node.ts';
import { createProxy } from '../../../src/proxy.ts';
import { chat } from './chat.ts';

export const ORIGIN = 'https://shop.example.com';
export const KEY = 'sk-test-0123456789';
export const HELLO = { messages: [{ role: 'user', content: 'Hello' }] };

export const user = (content) => ({ role: 'user', content });
export const tool = (name, parameters = { type: 'object', properties: {} }) => ({
  type: 'function',
  function: { name, description: `Use ${name}.`, parameters },
});

/** Serves on loopback until the test ends. */
export async function listen(t, listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * An upstream that answers 400 when `provider.check` throws, and otherwise gives the next of `turns`, or a greeting.
 * A turn that is a function writes the response itself.
 */
export async function standIn(t, provider = chat(), turns = []) {
  const requests = [];
  const refusals = [];
  const url = await listen(t, async (request, response) => {
    const sent = await text(request);
    if (request.method === 'GET' || request.url.startsWith('/api/')) {
      return (provider.otherRoute?.(request.url, sent) ?? refuse(404, {}))(response);
    }
    const seen = { path: request.url, headers: request.headers, sent, body: JSON.parse(sent), closed: false };
    response.on('close', () => (seen.closed = true));
    requests.push(seen);
    try {
      provider.check(seen);
    } catch ({ message, status = 400 }) {
      refusals.push(message);
      return refuse(status, { error: { type: 'invalid_request_error', message } })(response);
    }
    const turn = turns.shift() ?? [{ text: 'Hi there' }];
    if (typeof turn === 'function') return turn(response);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(provider.render(turn, seen.body));
  });
  return { url, requests, refusals, turns };
}

export const refuse = (status, body, headers) => (response) =>
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));

export const raw = (body) => (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(body);

/** Starts a reply and never finishes it. */
export const hang = (response) => response.write('data: {"choices":[{"delta":{"content":"Well"}}]}\n\n');

export function optionsFor(upstream, options) {
  return {
    provider: 'compatible',
    model: 'small',
    apiKey: KEY,
    baseURL: upstream.url,
    origins: [ORIGIN],
    log() {},
    ...options,
  };
}

/** A proxy in Node's own server, in front of `upstream`. */
export async function proxyFor(t, upstream, options) {
  const logs = [];
  const proxy = createProxy(optionsFor(upstream, { log: (entry) => logs.push(entry), ...options }));
  return { logs, upstream, ...visitorOf(`${await listen(t, toNodeListener(proxy))}/any/path`) };
}

export async function setUp(t, options, turns) {
  return proxyFor(t, await standIn(t, chat(), turns), options);
}

export function visitorOf(endpoint, origin = ORIGIN) {
  const client = createClient({ endpoint, headers: { origin } }, { backoffMs: 1, silenceMs: 20_000 });
  const post = (body = HELLO, headers = {}, init = {}) =>
    fetch(`${endpoint}/chat/completions`, {
      method: 'POST',
      headers: { origin, 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
      ...init,
    });
  return {
    endpoint,
    post,
    /** Through the browser's own client. */
    ask: (request = HELLO, onProgress = () => {}) =>
      client.respond(request, { signal: new AbortController().signal, onProgress }),
    /** `200`, or the status and the error code. */
    async outcome(...args) {
      const response = await post(...args);
      const body = await response.text();
      return response.ok ? '200' : `${response.status} ${JSON.parse(body).error.code}`;
    },
  };
}

/** A reply and its calls' results as the browser sends them back, after a trip through storage. */
export function replayed({ text, calls, reasoningState }, results = []) {
  const tool_calls = calls.map(({ id, name, arguments: args, extra }) => ({
    id,
    type: 'function',
    function: { name, arguments: args },
    extra_content: extra,
  }));
  const turn = { role: 'assistant', content: text || null, ...(calls.length && { tool_calls }), ...reasoningState };
  const answers = calls.map(({ id }, index) => ({ role: 'tool', tool_call_id: id, content: results[index] ?? 'ok' }));
  return JSON.parse(JSON.stringify([turn, ...answers]));
}

export async function until(condition) {
  for (const deadline = performance.now() + 20_000; !(await condition()); await sleep(10)) {
    if (performance.now() > deadline) throw new Error(`Still not so: ${condition}`);
  }
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), 'proxy-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
