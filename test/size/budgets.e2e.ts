import assert from 'node:assert/strict';
import { it } from 'node:test';
import { measureDownloads, total } from './measure.ts';

function assertWithin(budget, sizes) {
  assert.ok(total(sizes) > 0 && total(sizes) <= budget, `${total(sizes)}: ${JSON.stringify(sizes)}`);
}

it('takes at most 10 kB by script tag for the launcher, and 85 kB for a reply with a tool call and a link', async () => {
  const { launcher, reply } = await measureDownloads('by script tag');
  assertWithin(10_000, launcher);
  assertWithin(85_000, reply);
});

it('takes at most 85 kB in a Vite app for that reply', async () => {
  assertWithin(85_000, (await measureDownloads('in a Vite app')).reply);
});
