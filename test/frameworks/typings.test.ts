import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

test('the React, Vue and Svelte typings accept right markup and refuse wrong markup', () => {
  const { status, stdout } = spawnSync('npx tsc -p test/frameworks', { shell: true, encoding: 'utf8' });
  assert.equal(status, 0, stdout);
});
