import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nodeFetch } from '../../../src/node.ts';
import { listen } from '../support/harness.ts';

test('a kept connection that the server has closed is replaced, and a new one is not', async (t) => {
  const used = new WeakSet();
  const url = await listen(t, ({ socket, url }, response) => {
    if (used.has(socket) || url === '/broken') return socket.destroy();
    used.add(socket);
    response.end('ok');
  });
  for (const _ of [1, 2, 3]) assert.equal(await (await nodeFetch(url)).text(), 'ok');
  await assert.rejects(nodeFetch(`${url}/broken`), { code: 'ECONNRESET' });
});
