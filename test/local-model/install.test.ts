import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { installRuntime } from '../../demo/model/install.ts';
import { scratchFolder } from './support.ts';

/** A package with no dependencies, so that npm needs no network. */
async function setUp(t, lockFile) {
  const folder = await scratchFolder(t);
  await writeFile(join(folder, 'package.json'), '{}');
  await writeFile(join(folder, 'package-lock.json'), lockFile);
  const states = [];
  const install = () => installRuntime(folder, ({ state }) => states.push(state));
  return { folder, states, install };
}

test('what an interrupted install left is replaced, once', async (t) => {
  const { folder, states, install } = await setUp(t, '{"lockfileVersion":3,"packages":{"":{}}}');
  const leftover = join(folder, 'node_modules', 'half-written');
  await mkdir(leftover, { recursive: true });
  await install();
  await install();
  assert.deepEqual(states, ['installing']);
  assert.equal(existsSync(leftover), false);
});

test('a failed install says why, and is tried again', async (t) => {
  const { install } = await setUp(t, 'not a lock file');
  await assert.rejects(install(), /npm ci[^]*package-lock\.json/);
  await assert.rejects(install(), /npm ci/);
});
