import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { readConfig } from '../../../src/proxy/command/config.ts';
import { startServer } from '../../../src/proxy/command/server.ts';
import { chat } from '../support/chat.ts';
import { freePort, hang, KEY, optionsFor, scratch, standIn, until, visitorOf } from '../support/harness.ts';
import { run } from '../support/process.ts';

const CLI = fileURLToPath(new URL('../../../src/cli.ts', import.meta.url));
const command = (t, args, env = {}) => run(t, process.execPath, ['--import', 'tsx', CLI, ...args], { env });
const NAMED = ['--provider', 'ollama', '--model', 'm'];

function fileOf(t, text) {
  const path = join(scratch(t), 'config.json');
  writeFileSync(path, text);
  return path;
}

test('history is served only with a module that exports authorize', async (t) => {
  const module = join(scratch(t), 'authorize.mjs');
  const read = (...flags) => readConfig([...NAMED, ...flags], { AGENT_CHAT_HISTORY: ' postgres://127.0.0.1/db ' });
  await assert.rejects(read(), /with --authorize/);
  await assert.rejects(read('--authorize', `${module}.missing`), /authorize\.mjs\.missing could not be loaded/);
  writeFileSync(module, 'export const authorise = () => true;');
  await assert.rejects(read('--authorize', module), /must export a function named authorize/);

  const common = join(scratch(t), 'authorize.cjs');
  writeFileSync(common, 'module.exports = { authorize: () => ({ id: 7 }) };');
  const { history, proxy } = await read('--authorize', common);
  assert.deepEqual([history.database, proxy.authorize()], ['postgres://127.0.0.1/db', { id: 7 }]);
});

test('--help succeeds, and a bad flag fails with one line', async (t) => {
  const [help, bad] = [command(t, ['--help']), command(t, ['--prot', '1'])];
  assert.deepEqual([await help.exited, await bad.exited], [0, 1]);
  assert.match(help.output, /^Usage: agent-chat-proxy/);
  assert.match(bad.output, /^agent-chat-proxy: .*--prot.*\n$/);
});

test('it serves on loopback, and on SIGTERM finishes the reply under way', async (t) => {
  let reply;
  const upstream = await standIn(t, chat(), [(response) => hang((reply = response))]);
  const proxy = command(t, ['--provider', 'groq', '--model', 'm', '--base-url', upstream.url, '--port', '0'], {
    GROQ_API_KEY: KEY,
  });
  const [url] = await proxy.printed(/http:\/\/127\.0\.0\.1:\d+/);
  assert.deepEqual(await (await fetch(`${url}/health`)).json(), { status: 'ok' });

  const response = await visitorOf(`${url}/api/agent`, 'http://localhost:5173').post();
  proxy.child.kill('SIGTERM');
  await until(() =>
    fetch(`${url}/health`).then(
      () => false,
      () => true,
    ),
  );
  reply.end('data: [DONE]\n\n');
  assert.match(await response.text(), /Well[^]*\[DONE\]/);
  assert.equal(await proxy.exited, 0);
  assert.match(proxy.output, /"outcome":"done"/);
  assert.equal(upstream.requests[0].headers.authorization, `Bearer ${KEY}`);
});

test('flags win over the file, and the file over the environment', async (t) => {
  const file = fileOf(
    t,
    '\uFEFF{\r\n"model": "file", "port": 2, "origins": ["a.test"], "limits": { "tools": "3" }\r\n}',
  );
  const env = { AGENT_CHAT_PROVIDER: 'OpenAI', AGENT_CHAT_MODEL: 'env', OPENAI_API_KEY: KEY, PORT: '1' };
  const { port, proxy } = await readConfig(['--config', file, '--port', '3'], env);
  assert.deepEqual(
    [port, proxy.provider, proxy.model, proxy.apiKey, proxy.limits.tools],
    [3, 'openai', 'file', KEY, 3],
  );
});

test('a config file is read in the encoding that it was saved in', async (t) => {
  const text = JSON.stringify({ instructions: 'Café Müller' });
  for (const bytes of [Buffer.from(text, 'latin1'), Buffer.from(`\uFEFF${text}`, 'utf16le'), Buffer.from(text)]) {
    assert.equal((await readConfig([...NAMED, '--config', fileOf(t, bytes)], {})).proxy.instructions, 'Café Müller');
  }
});

test('bad settings are refused by name', async (t) => {
  for (const [args, message] of [
    [[], /--provider and --model/],
    [[...NAMED, '--port', 'eighty'], /at port/],
    [[...NAMED, '--host', '0.0.0.0'], /--origin or --policy/],
    [[...NAMED, '--trusted-proxies', '1'], /--origin or --policy/],
    [['--config', fileOf(t, '{ "limits": { "tokensADay": 1 } }')], /config\.json is not valid[^]*tokensADay/],
    [['--config', fileOf(t, '{ "port": 1, }')], /config\.json is not valid JSON/],
    [['--policy', fileOf(t, '{ "a.test": { "*": "deny" }, "a.test": {} }')], /"a.test" is given twice/],
    [['--config', fileOf(t, '{ "policy": { "a.test": {}, "a.test": {} } }')], /"a.test" is given twice/],
  ]) {
    await assert.rejects(readConfig(args, {}), message);
  }
});

async function serve(t, upstream, config, folder = scratch(t)) {
  return startServer(
    { host: '127.0.0.1', port: 0, shutdownSeconds: 0, proxy: optionsFor(upstream), ...config },
    folder,
  );
}

test('the widget is served compressed, with cache headers', async (t) => {
  const folder = scratch(t);
  const source = 'export const a = 1;\n'.repeat(500);
  for (const name of ['agent-chat.js', 'panel-a1B2c3D4.js']) writeFileSync(join(folder, name), source);
  const { url, close } = await serve(t, await standIn(t), {}, folder);
  t.after(close);
  const get = (name, headers) => fetch(`${url}/agent-chat/${name}`, { headers });

  for (const [offered, used] of [
    ['gzip, deflate, br', 'br'],
    ['gzip, br;q=0', 'gzip'],
    ['identity', null],
  ]) {
    const response = await get('agent-chat.js', { 'accept-encoding': offered });
    assert.deepEqual([response.headers.get('content-encoding'), await response.text()], [used, source]);
  }
  const { headers } = await get('agent-chat.js');
  assert.match(headers.get('content-type'), /^text\/javascript/);
  assert.equal(headers.get('cache-control'), 'public, no-cache');
  assert.equal((await get('agent-chat.js', { 'if-none-match': headers.get('etag') })).status, 304);
  assert.match((await get('panel-a1B2c3D4.js')).headers.get('cache-control'), /immutable/);
  assert.equal((await get('..%2Fagent-chat.js')).status, 404);
});

test('shutdown cuts off a reply that outlasts its grace', async (t) => {
  const upstream = await standIn(t, chat(), [hang]);
  const { url, close } = await serve(t, upstream);
  const response = await visitorOf(`${url}/api/agent`).post();
  await close();
  await assert.rejects(response.text());
  await until(() => upstream.requests[0].closed);
});

test('the health route fails without its Redis', async (t) => {
  const { url, close } = await serve(t, await standIn(t), { redis: `redis://127.0.0.1:${await freePort()}` });
  t.after(close);
  assert.equal((await fetch(`${url}/health`)).status, 503);
});
