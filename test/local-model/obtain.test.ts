import assert from 'node:assert/strict';
import { mkdir, readdir, readFile, stat, utimes } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { readSettings } from '../../demo/model/settings.ts';
import { obtainWeights } from '../../demo/model/weights/obtain.ts';
import { scratchFolder, serve, tinyCheckpoint } from './support.ts';

const CONVERTED = 'SmolLM3-3B-Q4_0.gguf';

/** A model hub on loopback, and a way to fetch from it into an empty cache. */
async function setUp(t, model) {
  const cache = await scratchFolder(t);
  const files = { ...tinyCheckpoint(), 'tiny.gguf': 'GGUF'.repeat(1000) };
  const hub = { files, requests: [], etag: '"1"', cutAt: undefined };
  const url = await serve(t, async (request, response) => {
    const name = basename(request.url);
    const start = Number(/\d+/.exec(request.headers.range ?? '0')[0]);
    hub.requests.push(start ? `${name} from ${start}` : name);
    if (!files[name]) return response.writeHead(404).end();
    const body = Buffer.from(files[name]).subarray(start);
    response.writeHead(start ? 206 : 200, { etag: hub.etag, 'content-length': body.length });
    if (!hub.cutAt) return response.end(body);
    response.write(body.subarray(0, hub.cutAt));
    while ((await savedBytes(cache)) < hub.cutAt) await setImmediate();
    return response.destroy();
  });
  const settings = readSettings({
    HF_ENDPOINT: url,
    AGENT_CHAT_LOCAL_CACHE: cache,
    AGENT_CHAT_LOCAL_MODEL: model,
  });
  const statuses = [];
  const obtain = () => obtainWeights(settings, (status) => statuses.push(status));
  return { hub, cache, statuses, obtain };
}

async function savedBytes(cache) {
  const partial = (await readdir(cache)).find((name) => name.endsWith('.partial'));
  return partial ? (await stat(join(cache, partial))).size : 0;
}

test('the first start downloads and converts, and later ones use no network', async (t) => {
  const { hub, cache, statuses, obtain } = await setUp(t);
  assert.equal(await obtain(), join(cache, CONVERTED));
  assert.deepEqual(await readdir(cache), [CONVERTED]);
  const finished = statuses.filter(({ done, total }) => done === total).map(({ state }) => state);
  assert.deepEqual(finished, ['downloading', 'downloading', 'converting']);

  hub.requests.length = 0;
  assert.equal(await obtain(), join(cache, CONVERTED));
  assert.deepEqual(hub.requests, []);
});

test('two starts at once download once', async (t) => {
  const { hub, obtain } = await setUp(t);
  const [first, second] = await Promise.all([obtain(), obtain()]);
  assert.equal(first, second);
  assert.equal(hub.requests.filter((name) => name === 'model-00001-of-00002.safetensors').length, 1);
});

test('the lock of a start that was killed is taken over', async (t) => {
  const { cache, obtain } = await setUp(t);
  const lock = join(cache, `${CONVERTED}.lock`);
  await mkdir(lock);
  await utimes(lock, 0, 0);
  assert.equal(await obtain(), join(cache, CONVERTED));
});

test('an interrupted download fails, and the next start resumes it', async (t) => {
  const { hub, obtain } = await setUp(t, 'hf:owner/repository/tiny.gguf');
  hub.cutAt = 1001;
  await assert.rejects(obtain(), /Could not download .*tiny\.gguf/);
  hub.cutAt = undefined;
  assert.equal(await readFile(await obtain(), 'utf8'), hub.files['tiny.gguf']);
  assert.deepEqual(hub.requests, ['tiny.gguf', 'tiny.gguf from 1001']);
});

test('a file that changed since the interruption is downloaded afresh', async (t) => {
  const { hub, obtain } = await setUp(t, 'hf:owner/repository/tiny.gguf');
  hub.cutAt = 1001;
  await assert.rejects(obtain(), /Could not download/);
  Object.assign(hub, { cutAt: undefined, etag: '"2"' }).files['tiny.gguf'] = 'new!'.repeat(500);
  assert.equal(await readFile(await obtain(), 'utf8'), 'new!'.repeat(500));
});

test('a model that cannot be had is named', async (t) => {
  const remote = await setUp(t, 'hf:owner/repository/gone.gguf');
  await assert.rejects(remote.obtain(), /gone\.gguf: the server answered 404/);
  const local = await setUp(t, 'gone.gguf');
  await assert.rejects(local.obtain(), /gone\.gguf, and there is no such file/);
});
