import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { getRequestListener } from '@hono/node-server';
import { getConnInfo } from '@hono/node-server/conninfo';
import express from 'express';
import { Hono } from 'hono';
import { build, createServer } from 'vite';
import { toNodeListener } from '../../src/node.ts';
import { createProxy } from '../../src/proxy.ts';
import { agentChat } from '../../src/vite.ts';
import { anthropic } from './support/anthropic.ts';
import { chat } from './support/chat.ts';
import { hang, HELLO, listen, optionsFor, ORIGIN, scratch, standIn, until, visitorOf } from './support/harness.ts';
import { run } from './support/process.ts';
import { responses } from './support/responses.ts';

const policy = { [ORIGIN]: { 'page.read': 'allow' } };

async function checkMounted(endpoint, upstream) {
  const { ask, outcome, post } = visitorOf(endpoint);
  assert.equal((await ask()).text, 'Hi there');
  assert.equal(await outcome(HELLO, { origin: 'https://other.test' }), '403 forbidden');
  assert.deepEqual(await (await fetch(`${endpoint}/policy?origin=${ORIGIN}`)).json(), policy);

  // The response arrives while the upstream is still open, and leaving closes the upstream.
  // It keeps writing because workerd may notice a closed connection only at its next write.
  upstream.turns.push((response) => {
    const timer = setInterval(() => hang(response), 20);
    response.on('close', () => clearInterval(timer));
  });
  await (await post()).body.cancel();
  await until(() => upstream.requests.at(-1).closed);
}

const HOSTS = {
  "Node's server": (proxy) => toNodeListener(proxy),
  Express: (proxy) => express().use('/api/agent', toNodeListener(proxy)),
  'Express, after its body parser': (proxy) => express().use(express.json()).use('/api/agent', toNodeListener(proxy)),
  Hono(proxy) {
    const app = new Hono().all('/api/agent/*', (c) =>
      proxy(c.req.raw, { remoteAddress: getConnInfo(c).remote.address }),
    );
    return getRequestListener(app.fetch, { overrideGlobalObjects: false });
  },
};

for (const [name, mount] of Object.entries(HOSTS)) {
  test(`mounted in ${name}`, async (t) => {
    const upstream = await standIn(t);
    await checkMounted(`${await listen(t, mount(createProxy(optionsFor(upstream, { policy }))))}/api/agent`, upstream);
  });
}

test('mounted by the Vite plugin, with settings from .env', async (t) => {
  const upstream = await standIn(t);
  const root = scratch(t);
  writeFileSync(join(root, '.env'), '\uFEFFAGENT_CHAT_MODEL=from-file\r\n');
  const plugins = [agentChat({ provider: 'compatible', baseURL: upstream.url, policy, log() {} })];
  const vite = await createServer({ root, configFile: false, plugins, server: { middlewareMode: true, ws: false } });
  t.after(() => vite.close());
  await checkMounted(`${await listen(t, vite.middlewares)}/api/agent`, upstream);
  assert.equal(upstream.requests[0].body.model, process.env.AGENT_CHAT_MODEL ?? 'from-file');
});

test('in workerd, with no Node compatibility, on all three protocols', async (t) => {
  const upstreams = {
    compatible: await standIn(t, chat()),
    openai: await standIn(t, responses()),
    anthropic: await standIn(t, anthropic()),
  };
  const options = Object.entries(upstreams).map(([provider, upstream]) =>
    optionsFor(upstream, { provider, policy, limits: { concurrentStreams: 1 } }),
  );
  const root = scratch(t);
  writeFileSync(
    join(root, 'worker.js'),
    `import { createProxy } from ${JSON.stringify(fileURLToPath(new URL('../../src/proxy.ts', import.meta.url)))};
     // Like any shared store, it answers later.
     const totals = {};
     const counters = { add: (key, amount) => scheduler.wait(1).then(() => (totals[key] = (totals[key] ?? 0) + amount)) };
     const proxies = Object.fromEntries(${JSON.stringify(options)}.map((options) => [options.provider, createProxy({ ...options, counters })]));
     export default { fetch: (request, env, context) =>
       proxies[new URL(request.url).pathname.split('/')[1]](request, { remoteAddress: '127.0.0.1', waitUntil: (work) => context.waitUntil(work) }) };`,
  );
  const lib = { entry: 'worker.js', formats: ['es'] };
  const output = { codeSplitting: false, entryFileNames: 'worker.js' };
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: { lib, minify: false, rolldownOptions: { output } },
  });
  writeFileSync(
    join(root, 'config.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
     const config :Workerd.Config = (
       services = [
         (name = "main", worker = (
           modules = [(name = "worker.js", esModule = embed "dist/worker.js")],
           compatibilityDate = "2025-06-01", compatibilityFlags = ["enable_request_signal"])),
         (name = "internet", network = (allow = ["local"]))],
       sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`,
  );
  const workerd = run(
    t,
    createRequire(import.meta.url)('workerd').default,
    ['serve', 'config.capnp', '--control-fd=1'],
    { cwd: root },
  );
  const [, port] = await workerd.printed(/"port":(\d+)/);
  for (const provider of ['openai', 'anthropic']) {
    assert.equal((await visitorOf(`http://127.0.0.1:${port}/${provider}`).ask()).text, 'Hi there');
  }
  await checkMounted(`http://127.0.0.1:${port}/compatible`, upstreams.compatible);
  // The visitor who left has given the one slot back.
  await until(() => /"cancelled"/.test(workerd.output));
  assert.equal(await visitorOf(`http://127.0.0.1:${port}/compatible`).outcome(), '200');
});
