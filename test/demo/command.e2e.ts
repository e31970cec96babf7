import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { scriptedModel } from '../../src/testing.ts';
import { listen } from '../support/server.ts';

const model = scriptedModel();
const upstream = await listen(model.fetch);
after(upstream.close);

function run(t, file, ...args) {
  // All four are set, so that a developer's own .env has no say.
  const env = {
    ...process.env,
    AGENT_CHAT_PROVIDER: 'compatible',
    AGENT_CHAT_BASE_URL: upstream.origin,
    AGENT_CHAT_MODEL: 'stand-in',
    AGENT_CHAT_API_KEY: 'unused',
  };
  const child = spawn(process.execPath, ['--import', 'tsx', file, ...args], { env });
  t.after(() => child.kill('SIGINT'));
  return child;
}

test('npm start serves the shop and the configured model on loopback', async (t) => {
  let url;
  for await (const line of createInterface(run(t, 'demo/server/main.ts', '--port', '0').stdout)) {
    if ((url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0])) break;
  }
  assert.match(await (await fetch(url)).text(), /<agent-chat /);
  assert.equal((await (await fetch(`${url}api/model`)).json()).text, 'stand-in');
  assert.equal((await fetch(`${url}.env.example`)).status, 404);
});

test('npm run eval saves as it goes, and exits with 1 when a scenario fails', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'eval-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const out = join(folder, 'results.json');
  const saved = () => JSON.parse(readFileSync(out, 'utf8')).scenarios.map(({ name, passed }) => [name, passed]);
  let halfway;
  model.turns.push('Good morning.', () => {
    halfway = saved();
    return 'At 90 degrees.';
  });
  const [code] = await once(run(t, 'demo/eval/main.ts', 'none-', '--out', out), 'exit');
  assert.equal(code, 1);
  assert.deepEqual(halfway, [['none-greeting', true]]);
  assert.deepEqual(saved(), [...halfway, ['none-knowledge', false]]);
  assert.match(await text(run(t, 'demo/eval/main.ts', '--show', out).stdout), /Expected: 100.*\[assistant]\nAt 90/s);
  assert.match(await text(run(t, 'demo/eval/main.ts', '--compare', out, out).stdout), /Passed +1 of 2 +1 of 2/);
});

test('npm run eval lists the names when its filter matches none', async (t) => {
  const child = run(t, 'demo/eval/main.ts', 'nothing-like-this');
  const [message, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  assert.equal(code, 2);
  assert.match(message, /choose-add/);
});
