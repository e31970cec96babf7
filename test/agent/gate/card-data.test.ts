import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { calls, callViews, codes, deferred, results, setUp, tool, until } from '../harness.ts';

const rows = (count) => Array.from({ length: count }, (_, id) => ({ id, phone: '555-0100' }));
const toModel = (data) => `${data.length} rows, first ${data[0].phone}`;

describe('a tool with a card', () => {
  it('stores all of its data and tells the model a digest, both as afterCall leaves them', async () => {
    const hooks = { afterCall: (_, result) => JSON.stringify(result).replaceAll('555-0100', '***') };
    const { agent, model } = setUp([calls('list'), 'ok'], {
      tools: [tool('list', { execute: () => rows(5000), toModel })],
      hooks,
    });
    await agent.send('go');
    assert.deepEqual([results(model), callViews(agent)[0].data.length], [['5000 rows, first ***'], 5000]);
    assert.doesNotMatch(JSON.stringify(await agent.threads.export()), /555-0100/);
  });

  it('past the limit fails a read, and says of a write that it ran', async (t) => {
    t.mock.method(console, 'warn', () => {});
    const tools = [true, false].map((readOnly) =>
      tool(`big_${readOnly}`, { execute: () => rows(200_000), toModel, readOnly }),
    );
    const { agent, model } = setUp([calls('big_true', 'big_false'), 'ok'], { tools });
    await agent.send('go');
    assert.deepEqual([codes(model), callViews(agent)[1].data], [['failed', 'ok'], undefined]);
    for (const result of results(model)) assert.match(result, /at most 5000000/);
  });

  it('shows its progress, which is not stored', async () => {
    const done = deferred();
    const { agent } = setUp([calls('slow'), 'ok'], {
      tools: [tool('slow', { execute: (_, { progress }) => (progress('halfway'), done.promise) })],
    });
    const run = agent.send('go');
    await until(agent, ({ progress = {} }) => Object.values(progress).includes('halfway'));
    done.resolve();
    await run;
    assert.doesNotMatch(JSON.stringify([agent.view, await agent.threads.export()]), /halfway/);
  });
});

it('keeps a long id exact on its way through a card', async () => {
  const execute = () => new Response('{"id":7203948571029384751}');
  const { agent, model } = setUp([calls(['get']), 'ok'], {
    tools: [tool('get', { execute, toModel: ({ id }) => id })],
  });
  await agent.send('go');
  assert.deepEqual(results(model), ['7203948571029384751']);
});
