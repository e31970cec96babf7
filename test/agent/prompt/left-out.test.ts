import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createAgent } from '../../../src/agent.ts';
import { ModelError } from '../../../src/agent/model.ts';
import { scriptedModel } from '../../../src/testing.ts';
import { calls, checkPairing, results, setUp, tool } from '../harness.ts';

const table = (rows, name) => Array.from({ length: rows }, (_, row) => `${name}-${row},${'é'.repeat(20)}`).join('\n');
const file = (name, rows) => ({ name, kind: 'text', data: table(rows, name) });
const sent = (model) => JSON.stringify(model.requests.at(-1).messages);

/** A model that reads every part of the first thing that it is told was left out. */
function reader(read) {
  return {
    respond(request, options) {
      checkPairing(request);
      const { role, content } = request.messages.at(-1);
      const [, id] = /with id \\"([\d.]+)\\"/.exec(JSON.stringify(request.messages)) ?? [];
      const [, text, from] =
        (role === 'tool' && /^(.*)\n\[(?:There is more.* (\d+)|That is the end)\.\]$/s.exec(content)) || [];
      if (text) read.push(text);
      const isOffered = request.tools?.some(({ function: { name } }) => name === 'read_left_out');
      const more = isOffered && (from || role === 'user');
      return scriptedModel([more ? calls(['read_left_out', { id, from: Number(from ?? 0) }]) : 'Done.']).respond(
        request,
        options,
      );
    },
  };
}

describe('what the visitor gave, once it no longer fits', () => {
  for (const [name, attachments] of Object.entries({
    one: [file('a', 4500)],
    two: [file('a', 2300), file('b', 2300)],
  })) {
    it(`can be read whole, in parts: ${name}`, async () => {
      const read = [];
      const agent = createAgent({ model: reader(read) });
      await agent.send('Here.', { attachments });
      assert.equal((await agent.send('And now?')).status, 'done');
      assert.ok(read.join('') === attachments[0].data);
    });
  }

  it("keeps a long message's closing question, and finds a line in its middle", async () => {
    const turns = [calls('look'), calls(['read_left_out', { id: '0', find: 'A-3000,' }]), 'Done.'];
    const { agent, model } = setUp(turns, { tools: [tool('look')] });
    await agent.send(`${table(4500, 'a')}\nWhat is the total?`);
    assert.match(sent(model), /What is the total\?/);
    assert.match(results(model).at(-1), /^\[at \d+\] a-3000,é+\n\n\[That is the end/);
  });

  it('is cut, and not refused for good, when the provider cannot take it', async () => {
    const script = scriptedModel(['Done.']);
    const respond = async (request, options) => {
      if (JSON.stringify(request).length > 30_000) throw new ModelError('context_overflow', 'Too long.');
      return script.respond(request, options);
    };
    assert.equal(
      (await createAgent({ model: { respond } }).send('Sum?', { attachments: [file('a', 4500)] })).status,
      'done',
    );
    assert.match(sent(script), /Call read_left_out with id \\"0\.1/);
  });

  it('is named by every later summary, and a picture is attached again when asked for', async () => {
    const picture = { name: 'cat.png', kind: 'image', data: 'data:image/png;base64,AAAA' };
    let turn = 'Yes. '.repeat(300);
    const requests = [];
    const respond = (request, options) => {
      requests.push(JSON.stringify(request.messages));
      const isSummary = request.messages.length === 1;
      return scriptedModel([isSummary || request.messages.at(-1).role === 'tool' ? 'Short.' : turn]).respond(
        request,
        options,
      );
    };
    const agent = createAgent({ model: { respond }, contextTokens: 2500 });
    await agent.send('Look.', { attachments: [picture] });
    for (let count = 0; count < 20; count++) await agent.send('More.');
    assert.match(requests.at(-1), /Summary.*cat\.png.*id \\"0\.1/);
    assert.doesNotMatch(requests.at(-1), /base64/);
    turn = calls(['read_left_out', { id: '0.1' }]);
    await agent.send('What was in it?');
    assert.match(requests.at(-1), /base64,AAAA/);
  });
});

it('a summary that fails on the network is asked for again, and no excerpt is stored in its place', async () => {
  let isOffline = true;
  let last;
  const respond = async (request, options) => {
    const isSummary = request.messages.length === 1;
    if (isSummary && isOffline) throw new ModelError('network', 'Offline.');
    last = JSON.stringify(request.messages);
    return scriptedModel([isSummary ? 'The real summary.' : 'Yes. '.repeat(100)]).respond(request, options);
  };
  const agent = createAgent({ model: { respond }, contextTokens: 1500 });
  let result;
  for (let count = 0; count < 30 && !result?.error; count++) result = await agent.send('More.');
  assert.equal(result.error.code, 'network');
  isOffline = false;
  await agent.resume();
  assert.match(last, /The real summary/);
});
