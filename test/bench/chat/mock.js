// Loopback mock: a blank host page, one product's static files, and a scripted model.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

// ---- Wire formats: each maps the steps of one model turn to response text ----

export const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const chunk = (delta, finish_reason = null) =>
  sse({ id: 'mock', object: 'chat.completion.chunk', model: 'mock', choices: [{ index: 0, delta, finish_reason }] });
const openaiCall = ({ index, id, name }, args) => ({
  index,
  id,
  type: 'function',
  function: { name, arguments: args },
});

export const openai = {
  start: () => chunk({ role: 'assistant', content: '' }),
  text: (content) => chunk({ content }),
  callStart: (call) => chunk({ tool_calls: [openaiCall(call, '')] }),
  callArgs: ({ index }, piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
  callEnd: () => '',
  wholeCalls: (calls) => chunk({ tool_calls: calls.map((call) => openaiCall(call, JSON.stringify(call.args))) }),
  end: (turn) => `${chunk({}, turn.calls ? 'tool_calls' : 'stop')}data: [DONE]\n\n`,
};

// ---- Server ----

/**
 * A turn is `{ text, rate?, whole?, closeAfter? }` (rate in tokens a second) or `{ calls, argsMs?, whole? }`.
 * Unpaced means instant, and `whole` means in one event.
 */
async function play(turn, wire, response) {
  const started = performance.now();
  const writeAt = async (ms, data) => {
    const wait = started + ms - performance.now();
    if (wait > 0) await sleep(wait);
    if (data) response.write(data);
  };
  const { text = '', rate = Infinity, calls = [], argsMs = 0, whole } = turn;
  await writeAt(0, wire.start(turn));
  const size = whole ? text.length : 4;
  for (let i = 0; i * size < text.length && !response.destroyed; i++) {
    await writeAt((i * 1000) / rate, wire.text(text.slice(i * size, (i + 1) * size)));
  }
  if (whole && calls.length) await writeAt(argsMs * calls.length, wire.wholeCalls(calls));
  for (const call of whole ? [] : calls) {
    const pieces = JSON.stringify(call.args).match(/.{1,4}/g);
    await writeAt(argsMs * call.index, wire.callStart(call));
    for (const [i, piece] of pieces.entries()) {
      await writeAt(argsMs * (call.index + (i + 1) / pieces.length), wire.callArgs(call, piece));
    }
    await writeAt(0, wire.callEnd(call));
  }
  await writeAt(0, wire.end(turn));
}

const HOST_PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><title>Host</title>
<body style="margin:16px;font-family:sans-serif"><div id="host"></div>`;
const TYPES = { '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css' };

/** Serves `root` under /static/, and answers each POST with the next of `mock.turns`. */
export async function startMock(root, wire = openai) {
  const mock = { turns: [], requests: [], files: [], compress: false };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, mock.origin);
    try {
      if (request.method === 'POST') {
        const entry = { at: performance.now(), body: Buffer.concat(await request.toArray()).toString() };
        mock.requests.push(entry);
        const turn = mock.turns.shift();
        if (!turn) return response.writeHead(409).end('no turn scripted');
        response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
        await play(turn, wire, response);
        entry.lastByteEpoch = Date.now();
        await turn.closeAfter;
        response.end();
      } else if (pathname.endsWith('/policy')) {
        response.writeHead(204).end();
      } else if (pathname === '/') {
        response.writeHead(200, { 'content-type': 'text/html' }).end(HOST_PAGE);
      } else {
        const body = await readFile(join(root, pathname.replace(/^\/static\//, '')));
        const type = TYPES[extname(pathname)];
        const prefetch = /prefetch/.test(request.headers['sec-purpose']);
        if (type) mock.files.push({ pathname, body, prefetch, epoch: Date.now() });
        response.setHeader('content-type', type ?? 'application/octet-stream');
        if (mock.compress) response.setHeader('content-encoding', 'gzip');
        response.end(mock.compress ? await promisify(gzip)(body, { level: 9 }) : body);
      }
    } catch (error) {
      if (!response.headersSent) response.writeHead(error.code === 'ENOENT' ? 404 : 500);
      response.end(String(error));
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  mock.origin = `http://127.0.0.1:${server.address().port}`;
  mock.close = () => server.close().closeAllConnections();
  return mock;
}
