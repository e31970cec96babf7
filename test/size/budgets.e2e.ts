import assert from 'node:assert/strict';
import { it } from 'node:test';
import { measureDownloads, total } from './measure.ts';

it('downloads at most 10 kB for the launcher, and 85 kB for a first reply with a tool call', async () => {
  const { launcher, reply } = await measureDownloads();
  assert.ok(total(launcher) > 0 && total(launcher) <= 10_000, `${total(launcher)}: ${JSON.stringify(launcher)}`);
  assert.ok(total(reply) <= 85_000, `${total(reply)}: ${JSON.stringify(reply)}`);
});
