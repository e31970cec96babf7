// npm install && npm start -- [NAME...] [--steps N] [--out FILE] [--peer-only]
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import { launchBrowser, openBench } from '../../../demo/eval/browser.ts';
import { score, seconds, tokens } from '../../../demo/eval/format.ts';
import { parseSteps, selectScenarios, TIMEOUT_MS } from '../../../demo/eval/scenarios/index.ts';
import { SINGLE_PAGE_SCENARIOS } from '../../../demo/eval/scenarios/page.ts';
import { launchModel } from '../../../demo/model/launch.ts';
import { printStatus } from '../../../demo/model/progress.ts';
import { createBackend } from '../../../demo/server/backend.ts';
import { serveDemo } from '../../../demo/server/site.ts';
import { toReport } from '../../../src/eval.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { steps: { type: 'string' }, out: { type: 'string' }, 'peer-only': { type: 'boolean' } },
});
const out = values.out && resolve(process.env.INIT_CWD ?? '.', values.out);
const maxSteps = parseSteps(values.steps);
const scenarios = selectScenarios({ filter: positionals.join(' '), set: 'all' }).filter((scenario) =>
  SINGLE_PAGE_SCENARIOS.includes(scenario),
);
if (scenarios.length === 0) throw new Error('No single-page scenario matches.');

const server = await modelServer();
const site = await serveDemo(createBackend({ env: {}, launch: async () => server }));
const browser = await launchBrowser();
const reports = {};

await playAll('page-agent', await peerPlayer());
if (!values['peer-only']) await playAll('agent-chat', await ourPlayer());
console.table(
  Object.entries(reports).map(([agent, { all }]) => ({
    agent,
    passed: score(all),
    'mean tokens': tokens(all, all.count),
    'mean time': seconds(all, all.count),
  })),
);
await browser.close();
process.exit(0);

async function modelServer() {
  const { AGENT_CHAT_BASE_URL: baseURL, AGENT_CHAT_MODEL: model = 'default' } = process.env;
  if (!baseURL) return launchModel({ onStatus: printStatus });
  if (!['127.0.0.1', 'localhost', '[::1]'].includes(new URL(baseURL).hostname)) {
    throw new Error('AGENT_CHAT_BASE_URL must be a server on loopback.');
  }
  return { baseURL: baseURL.replace(/\/$/, ''), model };
}

// One agent after the other, so that neither pushes the other's prompt out of the server's cache.
async function playAll(agent, play) {
  const results = [];
  for (const { name, heldOut = false } of scenarios) {
    const result = { name, heldOut, ...(await play(name)) };
    results.push(result);
    console.log(agent, name, result.passed ? 'pass' : 'FAIL', `${tokens(result)} tokens`, seconds(result));
    reports[agent] = toReport(results);
    const hardware = `${cpus().length} × ${cpus()[0].model}`;
    if (out) writeFileSync(out, JSON.stringify({ model: server.model, hardware, ...reports }, null, 2));
  }
}

async function ourPlayer() {
  const page = await openBench(browser, site);
  return async (name) => {
    const selection = { filter: name, set: 'all', maxSteps };
    const { scenarios } = await page.evaluate((chosen) => window.bench.evaluate(chosen), selection);
    return scenarios[0];
  };
}

async function peerPlayer() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { 'agent-chat-element': fileURLToPath(new URL('../../../src', import.meta.url)) } },
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      lib: { entry: fileURLToPath(new URL('peer.ts', import.meta.url)), name: 'peer', formats: ['iife'] },
    },
  });
  const page = await openBench(browser, site);
  let used, stopper;
  await page.addInitScript(output[0].code);
  await page.exposeFunction('complete', async (body) => {
    used.steps++;
    const response = await fetch(`${server.baseURL}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
      signal: stopper.signal,
    });
    const text = await response.text();
    if (!response.ok) console.error(`The model server refused page-agent: ${text}`);
    const { usage } = response.ok ? JSON.parse(text) : {};
    used.inputTokens += usage?.prompt_tokens ?? 0;
    used.outputTokens += usage?.completion_tokens ?? 0;
    return { status: response.status, text };
  });
  await page.reload();

  return async (name) => {
    used = { steps: 0, inputTokens: 0, outputTokens: 0 };
    stopper = new AbortController();
    const options = { name, model: server.model, maxSteps, timeoutMs: TIMEOUT_MS };
    const attempt = await page.evaluate((options) => window.playPeer(options), options);
    stopper.abort();
    return { ...attempt, ...used };
  };
}
