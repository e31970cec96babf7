import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { calls, callViews, codes, failureOf, results, setUp, tool } from '../harness.ts';

const named = (name) => ({ type: 'function', function: { name } });
const choices = (model) => model.requests.map((request) => request.tool_choice);

describe('toolChoice', () => {
  for (const [toolChoice, sent] of [
    [undefined, 'auto'],
    ['required', 'required'],
    ['any', 'required'],
    ['add', named('add')],
    [{ name: 'add' }, named('add')],
  ]) {
    it(`sends ${JSON.stringify(toolChoice)} for the first step only`, async () => {
      const { agent, model } = setUp([calls('add'), 'done'], { tools: [tool('add')] });
      await agent.send('go', { toolChoice });
      assert.deepEqual(choices(model), [sent, 'auto']);
    });
  }

  it('enforces none on a server that ignores it', async () => {
    const read = tool('read', { readOnly: true });
    const { agent, model } = setUp([calls('read'), 'fine'], { tools: [read] });
    await agent.send('go', { toolChoice: 'none' });
    assert.deepEqual([read.runs, codes(model), choices(model)], [[], ['forbidden'], ['none', undefined]]);
  });

  it('fails without a request when the named tool is not allowed', async () => {
    const { agent, model } = setUp([]);
    assert.match((await agent.send('go', { toolChoice: 'add' })).error.message, /"add"/);
    assert.equal(model.requests.length, 0);
  });
});

describe('structured output', () => {
  const output = z.object({
    total: z.number().refine((n) => n % 2 === 0, 'must be even'),
    unit: z.string().default('EUR'),
  });

  it('uses tools, sends validation errors back, and resolves to the parsed value', async () => {
    const turns = [
      calls('read'),
      ...[{ total: 'x' }, { total: 3 }, { total: 4 }].map((args) => calls(['final_answer', args])),
    ];
    const { agent, model } = setUp(turns, { tools: [tool('read')], allow: 'read' });
    assert.deepEqual((await agent.send('sum', { output })).output, { total: 4, unit: 'EUR' });
    assert.equal(failureOf(results(model)[2]).message, 'total: must be even');
  });

  it('reminds a model that answers in prose, and forces the answer', async () => {
    const { agent, model } = setUp(['It is four.', calls(['final_answer', { total: 4 }])], { tools: [tool('read')] });
    assert.equal((await agent.send('sum', { output })).output.total, 4);
    assert.deepEqual(choices(model), ['auto', named('final_answer')]);
    assert.match(model.requests[1].messages.at(-1).content, /final_answer/);
  });

  it('accepts valid JSON written as text', async () => {
    const { agent } = setUp(['```json\n{"total": 2}\n```']);
    assert.equal((await agent.send('sum', { output })).output.total, 2);
  });

  it('takes a schema that is not an object, with no allowlist and with tools off', async () => {
    const tree = { type: 'array', items: { anyOf: [{ type: 'number' }, { $ref: '#' }] } };
    const { agent, model } = setUp([calls(['final_answer', { value: [0, [1]] }])], { allow: undefined });
    assert.deepEqual((await agent.send('list', { output: tree, toolChoice: 'none' })).output, [0, [1]]);
    assert.equal(model.requests[0].tools[0].function.parameters.type, 'object');
  });

  it('gives up after four attempts', async () => {
    const { agent, model } = setUp(Array(4).fill('no'));
    const { status, error } = await agent.send('sum', { output });
    assert.deepEqual([status, error.code], ['error', 'invalid_output']);
    model.verify();
  });
});

describe('hooks', () => {
  it('change a request without touching the history', async () => {
    const beforeRequest = (request) => {
      request.temperature = 0;
      request.messages[1].content += '!';
    };
    const { agent, model } = setUp(['a', 'b'], { hooks: { beforeRequest } });
    await agent.send('one');
    await agent.send('two');
    assert.deepEqual([model.requests[1].temperature, model.requests[1].messages[1].content], [0, 'one!']);
  });

  it('veto a call by answer, by throwing, or by cancelling the event', async () => {
    const add = tool('add');
    const beforeCall = ({ args: { n } }) =>
      n === 3 ? Promise.reject(new Error('broken')) : [false, 'Too many.', true][n];
    const turn = calls(...[0, 1, 2, 3, 4].map((n) => ['add', { n }]));
    const { agent, model } = setUp([turn, 'done'], { tools: [add], hooks: { beforeCall } });
    agent.on('tool-call', (event) => event.detail.args.n === 4 && event.preventDefault());
    await agent.send('go');
    assert.deepEqual(codes(model), ['forbidden', 'forbidden', 'ok', 'failed', 'forbidden']);
    assert.equal(failureOf(results(model)[1]).message, 'Too many.');
    assert.deepEqual(add.runs, [{ n: 2 }]);
  });

  it('transform a result, and withhold it if they throw', async (t) => {
    t.mock.method(console, 'warn', () => {});
    const tools = [tool('good', { execute: () => 'secret' }), tool('bad', { execute: () => 'secret' })];
    const afterCall = ({ name }, result) => (name === 'good' ? 'redacted' : JSON.parse(result));
    const { agent, model } = setUp([calls('good', 'bad'), 'done'], { tools, hooks: { afterCall } });
    await agent.send('go');
    assert.equal(results(model)[0], 'redacted');
    assert.doesNotMatch(JSON.stringify([model.requests, await agent.threads.export()]), /secret/);
  });
});

describe('undo', () => {
  function counter() {
    const state = { count: 0 };
    const add = tool('add', {
      execute: (_, { saveForUndo }) => (saveForUndo({ before: state.count }), ++state.count),
      undo(_, { memo, result }) {
        if (state.count !== Number(result)) throw new Error('The count has changed since.');
        state.count = memo.before;
      },
    });
    return { state, ...setUp([calls('add'), 'added', 'noted'], { tools: [add] }) };
  }

  it('happens once, and the model is told', async () => {
    const { state, agent, model } = counter();
    await agent.send('go');
    const [{ id, undo }] = callViews(agent);
    assert.equal(undo.state, 'available');
    assert.deepEqual(await Promise.all([agent.undo(id), agent.undo(id)]), [true, false]);
    await agent.send('and now?');
    assert.equal(state.count, 0);
    assert.match(model.requests[2].messages.at(-1).content, /undid add/);
  });

  it('is offered for a failed call only if that had saved something to undo', async () => {
    const execute = ({ partly }, { saveForUndo }) => (partly && saveForUndo(1), assert.fail('broken'));
    const { agent } = setUp([calls(['add', { partly: true }], 'add'), 'sorry'], {
      tools: [tool('add', { execute, undo() {} })],
    });
    await agent.send('go');
    assert.deepEqual(
      callViews(agent).map(({ undo }) => undo?.state),
      ['available', undefined],
    );
  });

  it('shows why it was refused, and tells the model nothing', async () => {
    const { state, agent, model } = counter();
    await agent.send('go');
    state.count = 7;
    assert.equal(await agent.undo(callViews(agent)[0].id), false);
    assert.deepEqual(callViews(agent)[0].undo, { state: 'refused', message: 'The count has changed since.' });
    await agent.send('and now?');
    assert.equal(model.requests[2].messages.at(-1).content, 'and now?');
  });
});
