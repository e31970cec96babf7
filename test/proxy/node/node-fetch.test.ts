import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { nodeFetch } from '../../../src/node.ts';
import { readText } from '../../../src/proxy/protocol/text-body.ts';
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

test('text that is read directly arrives whole and in order, one piece at a time, and a cut is an error', async (t) => {
  const sent = Buffer.from('añ😀'.repeat(50_000));
  const url = await listen(t, ({ url }, response) => {
    for (let start = 0; start < sent.length; start += 1001) response.write(sent.subarray(start, start + 1001));
    if (url === '/whole') response.end();
    else response.write('', () => response.destroy());
  });
  async function read(path) {
    let text = '';
    await readText((await nodeFetch(url + path)).body, async (piece) => {
      const before = text;
      await setImmediate();
      text = before + piece;
    });
    return text;
  }
  assert.equal(await read('/whole'), String(sent));
  await assert.rejects(read('/cut'), { code: 'ECONNRESET' });
});
