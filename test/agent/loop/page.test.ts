import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { calls, results, setUp, tool } from '../harness.ts';

const sent = (model, index = -1) => JSON.stringify(model.requests.at(index).messages);

describe('the page in the first request', () => {
  function start(turns, options) {
    const page = { text: 'PAGE 0' };
    const read = tool('read', { readOnly: true, readsPage: true, execute: () => page.text });
    return { page, read, ...setUp(turns, { tools: [read, tool('act')], ...options }) };
  }

  it('goes with a message when it has changed, and old ones are dropped in batches', async () => {
    const { agent, model, page, read } = start([calls('read'), ...Array(9).fill('ok')]);
    await agent.send('a');
    await agent.send('b');
    assert.deepEqual(
      [sent(model, 0).match(/PAGE/g).length, sent(model).match(/PAGE/g).length, read.runs.length],
      [1, 2, 3],
    );
    const counts = [];
    for (let version = 1; version < 6; version++) {
      page.text = `PAGE ${version}`;
      await agent.send('c');
      counts.push(sent(model).match(/PAGE [1-9]/g).length);
    }
    assert.deepEqual(counts, [1, 2, 3, 1, 2]);
  });

  it("passes the site's hooks", async () => {
    const { agent, model } = start(['ok'], { hooks: { afterCall: () => 'REDACTED' } });
    await agent.send('a');
    assert.match(sent(model), /REDACTED/);
    assert.doesNotMatch(JSON.stringify([model.requests, await agent.threads.export()]), /PAGE/);
  });

  for (const [why, options, sendOptions] of [
    ['reading must be approved', { allow: '', ask: '*' }],
    ['a hook refuses', { hooks: { beforeCall: () => false } }],
    ['the site says so', { pageContext: 'address' }],
    ['tools are off', {}, { toolChoice: 'none' }],
  ]) {
    it(`is not read when ${why}`, async () => {
      const { agent, read } = start(['ok'], options);
      assert.deepEqual([(await agent.send('a', sendOptions)).status, read.runs], ['done', []]);
    });
  }
});

describe('a picture from a tool', () => {
  const PICTURE = 'data:image/png;base64,AAAA';
  const look = () =>
    tool('look', { readOnly: true, execute: (_, { attachImage }) => (attachImage(PICTURE), 'A chart.') });

  it('follows the result, unless afterCall drops it', async () => {
    for (const [afterCall, isSent] of [
      [undefined, true],
      [(_, result) => JSON.stringify(result), true],
      [(_, { text }) => text, false],
    ]) {
      const { agent, model } = setUp([calls('look'), 'ok'], { tools: [look()], hooks: { afterCall } });
      await agent.send('a');
      assert.deepEqual([results(model), sent(model).includes(PICTURE)], [['A chart.'], isSent]);
    }
  });

  it('becomes an error for a model that cannot see, and the thread goes on', async () => {
    const turn = ({ messages }) =>
      JSON.stringify(messages).includes(PICTURE) ? { error: { code: 'bad_request' } } : 'ok';
    const { agent, model } = setUp([calls('look'), turn, turn, turn], { tools: [look()] });
    assert.equal((await agent.send('a')).status, 'done');
    assert.match(sent(model), /cannot see pictures/);
    assert.equal((await agent.send('b')).status, 'done');
  });
});

it('a tool gets the original of an attachment, which neither the model nor an export does', async () => {
  const original = { type: 'text/csv', bytes: Uint8Array.of(0xe9).buffer };
  const execute = async ({ name }, { attachment }) => [...new Uint8Array(await (await attachment(name)).arrayBuffer())];
  const { agent, model } = setUp([calls(['upload', { name: 'a.csv' }], ['upload', { name: 'b' }]), 'ok'], {
    tools: [tool('upload', { execute })],
  });
  await agent.send('a', { attachments: [{ name: 'a.csv', kind: 'text', data: 'é', original }] });
  assert.equal(results(model)[0], '[233]');
  assert.match(results(model)[1], /They attached: \\"a\.csv/);
  assert.doesNotMatch(JSON.stringify([model.requests, await agent.threads.export()]), /original/);
});

it('an approval is for one target, and a tool that is not available is not offered', async () => {
  let target = 'first';
  const click = tool('click', { destructive: true, intent: () => ({ summary: 'Click', target }) });
  const { agent, model } = setUp([calls('click'), 'ok'], { tools: [click, tool('rare', { available: () => false })] });
  const question = () => new Promise((resolve) => agent.on('approval', ({ detail }) => resolve(detail.callId)));
  void agent.send('a');
  const id = await question();
  target = 'second';
  await Promise.all([question(), agent.approve(id)]);
  assert.deepEqual([click.runs, JSON.stringify(model.requests[0].tools).includes('rare')], [[], false]);
  await agent.stop();
});
