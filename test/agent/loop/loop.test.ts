import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import * as mini from 'zod/mini';
import { createAgent, defineTool } from '../../../src/agent.ts';
import {
  calls,
  callViews,
  checkPairing,
  codes,
  deferred,
  failureOf,
  never,
  results,
  setUp,
  tool,
  until,
} from '../harness.ts';

describe('declaring tools', () => {
  const faults = {
    'a name with a dot': [tool('cart.add')],
    'a name that is too long': [tool('x'.repeat(65))],
    'a reserved name': [tool('final_answer')],
    'a duplicate name': [tool('twin'), tool('twin')],
    'no schema': [tool('bare', { inputSchema: undefined })],
    'a JSON Schema for a string': [tool('text', { inputSchema: { type: 'string' } })],
    'a root that is no object': [tool('either', { inputSchema: { anyOf: [{ type: 'string' }] } })],
    'a zod array': [tool('list', { inputSchema: z.array(z.string()) })],
    'a zod/mini string': [tool('small', { inputSchema: mini.string() })],
    'a zod type that JSON cannot hold': [tool('when', { inputSchema: z.object({ at: z.date() }) })],
  };
  for (const [fault, tools] of Object.entries(faults)) {
    it(`refuses ${fault} at once, naming the tool`, () => {
      assert.throws(() => createAgent({ tools }), { message: new RegExp(`^Tool "${tools[0].name}"`) });
    });
  }

  it('keeps the earlier tools when one is refused, and removes one on request', async () => {
    const { agent, model } = setUp(['a', 'b'], { allow: 'first' });
    const remove = agent.addTool(defineTool(tool('first')));
    assert.throws(() => agent.addTool(tool('first')), /same name/);
    await agent.send('one');
    remove();
    await agent.send('two');
    assert.deepEqual(
      model.requests.map(({ tools }) => tools?.length),
      [1, undefined],
    );
  });

  for (const [kind, inputSchema] of Object.entries({
    zod: z.object({ count: z.number() }),
    'zod/mini': mini.object({ count: mini.number() }),
    'frozen JSON Schema': Object.freeze({
      type: 'object',
      properties: { count: { type: 'number' } },
      required: ['count'],
    }),
  })) {
    it(`offers and enforces a ${kind} schema`, async () => {
      const add = tool('add', { inputSchema });
      const { agent, model } = setUp([calls(['add', { count: 'two' }], ['add', { count: 2 }]), 'done'], {
        tools: [add],
      });
      await agent.send('go');
      assert.deepEqual(model.requests[0].tools[0].function.parameters, {
        type: 'object',
        properties: { count: { type: 'number' } },
        required: ['count'],
      });
      assert.deepEqual(add.runs, [{ count: 2 }]);
      assert.match(failureOf(results(model)[0]).message, /^count: /);
    });
  }
});

describe('the loop', () => {
  it('alternates turns and results until the model answers', async () => {
    const tools = [tool('find', { execute: () => ({ sku: 'a1' }) }), tool('add'), tool('quiet', { execute() {} })];
    const { agent, model } = setUp([calls('find'), calls('add', 'quiet'), 'Added.'], { tools });
    assert.deepEqual(await agent.send('buy'), { status: 'done', text: 'Added.' });
    assert.deepEqual(results(model), ['{"sku":"a1"}', 'add ok', '{"ok":true}']);
    model.verify();
  });

  it('extends each request from the last, byte for byte', async () => {
    let page = 0;
    const next = tool('next', { execute: () => `page ${++page}`, context: () => `[On page ${page}]` });
    const { agent, model } = setUp([calls('next'), calls('next'), 'one', 'two'], { tools: [next] });
    await agent.send('first');
    await agent.send('second');
    const bodies = model.requests.map(({ messages }) => JSON.stringify(messages).slice(0, -1));
    bodies.slice(1).forEach((body, index) => assert.ok(body.startsWith(bodies[index])));
    assert.equal(bodies[3].match(/On page/g).length, 3);
  });

  it('shows text, reasoning and calls as they stream, under the key that the turn keeps', async () => {
    const hold = deferred();
    const turn = { reasoning: 'Let me see', text: 'One moment', ...calls('add'), hold: hold.promise };
    const { agent } = setUp([turn, 'done'], { tools: [tool('add')] });
    const run = agent.send('go');
    const live = await until(agent, ({ items }) => items[1]?.calls.length && items[1]);
    assert.deepEqual([live.streaming, live.reasoning, live.text], [true, 'Let me see', 'One moment']);
    const [message] = agent.view.items;
    hold.resolve();
    await run;
    assert.equal(agent.view.items[0], message);
    assert.deepEqual([agent.view.items[1].key, agent.view.items[1].streaming], [live.key, false]);
  });

  it('announces a run in order', async () => {
    const { agent } = setUp([calls('add'), 'done'], { tools: [tool('add')] });
    const seen = [];
    for (const name of ['run-start', 'message', 'tool-call', 'tool-result', 'run-end'])
      agent.on(name, () => seen.push(name));
    await agent.send('go');
    assert.deepEqual(seen, ['run-start', 'message', 'tool-call', 'tool-result', 'message', 'run-end']);
  });

  it('takes a message sent during a run into the next step', async () => {
    const hold = deferred();
    const { agent, model } = setUp([{ text: 'Red it is.', hold: hold.promise }, 'Blue, then.']);
    const first = agent.send('red');
    await until(agent, ({ items }) => items[1]);
    const second = agent.send('no, blue');
    await until(agent, ({ queue }) => queue.length);
    hold.resolve();
    assert.deepEqual(
      (await Promise.all([first, second])).map(({ text }) => text),
      ['Blue, then.', 'Blue, then.'],
    );
    assert.deepEqual(
      model.requests[1].messages.slice(1).map(({ content }) => content),
      ['red', 'Red it is.', 'no, blue'],
    );
  });

  it('sends attachments, as parts only where it must', async () => {
    const { agent, model } = setUp(['a', 'b']);
    await agent.send('read', { attachments: [{ name: 'a.txt', kind: 'text', data: 'hello' }] });
    await agent.send('', { attachments: [{ name: 'a.png', kind: 'image', data: 'data:image/png;base64,AA==' }] });
    const [, text, , image] = model.requests[1].messages;
    assert.match(text.content, /"a.txt"]\nhello\n.*read$/s);
    assert.deepEqual(image.content, [
      { type: 'text', text: '[Attached picture "a.png"]' },
      { type: 'image_url', image_url: { url: 'data:image/png;base64,AA==' } },
    ]);
  });

  it('says when a reply was cut off', async () => {
    assert.equal((await setUp([{ text: 'The total is 1', cutOff: 'length' }]).agent.send('sum')).cutOff, 'length');
  });

  it('refuses a message once it is closed', async () => {
    const { agent } = setUp([]);
    agent.close();
    await assert.rejects(agent.send('hello'), /closed/);
  });

  it("survives a source's bad tool and a context() that throws", async (t) => {
    const warn = t.mock.method(console, 'warn', () => {});
    const sourced = [tool('bad name'), tool('good', { context: () => assert.fail('broken') })];
    const { agent, model } = setUp(['ok'], { allow: 'good', sources: [{ tools: () => sourced }] });
    assert.deepEqual(
      [(await agent.send('go')).status, model.requests[0].tools.length, warn.mock.callCount()],
      ['done', 1, 2],
    );
  });

  it('refuses an empty message, and reports an empty reply', async () => {
    const { agent } = setUp(['']);
    await assert.rejects(agent.send('  '), /empty/);
    assert.equal((await agent.send('hello')).error.code, 'empty_reply');
  });
});

describe('several calls in one turn', () => {
  it('starts reads together while the turn is still streaming, and answers in call order', async () => {
    const [slow, fastRan] = [deferred(), deferred()];
    const tools = [
      tool('slow', { readOnly: true, execute: () => slow.promise }),
      tool('fast', { readOnly: true, execute: () => (fastRan.resolve(), 'fast') }),
    ];
    const turn = { ...calls('slow', 'fast'), hold: fastRan.promise };
    const { agent, model } = setUp([turn, 'done'], { tools });
    const run = agent.send('go');
    await until(agent, () => callViews(agent)[1]?.status === 'done');
    slow.resolve('slow');
    await run;
    assert.deepEqual(results(model), ['slow', 'fast']);
    assert.deepEqual(
      tools.map(({ runs }) => runs.length),
      [1, 1],
    );
  });

  it('runs writes alone and in order, and lets a later read see them', async () => {
    const log = [];
    const execute = async ({ n }) => {
      log.push(`+${n}`);
      await new Promise(setImmediate);
      log.push(`-${n}`);
    };
    const tools = [tool('read', { readOnly: true, execute }), tool('write', { execute })];
    const turn = calls(['read', { n: 1 }], ['write', { n: 2 }], ['write', { n: 3 }], ['read', { n: 4 }]);
    await setUp([turn, 'done'], { tools }).agent.send('go');
    assert.equal(log.join(''), '+1-1+2-2+3-3+4-4');
  });

  it('gives missing and repeated ids new ones, and each call its own idempotency key', async () => {
    const keys = new Set();
    const add = tool('add', { execute: ({ n }, { callId }) => (keys.add(callId), n) });
    const turn = (...ids) => ({ calls: ids.map((id, n) => ({ id, name: 'add', args: { n } })) });
    const { agent, model } = setUp([turn('', 'same', 'same'), turn('same'), 'done'], { tools: [add] });
    await agent.send('go');
    checkPairing(model.requests[2]);
    assert.equal(model.requests[2].messages[2].tool_calls[1].id, 'same');
    assert.equal(keys.size, 4);
  });

  it('aborts a read whose turn breaks off', async () => {
    const [started, aborted] = [deferred(), deferred()];
    const execute = (_, { signal }) => ((signal.onabort = aborted.resolve), started.resolve(), never);
    const turn = { ...calls('read'), hold: started.promise, error: { code: 'incomplete' } };
    const { agent } = setUp([turn], { tools: [tool('read', { readOnly: true, execute })] });
    assert.equal((await agent.send('go')).status, 'error');
    await aborted.promise;
  });
});

describe('failed calls', () => {
  const cases = {
    'bad JSON': [calls(['add', '{"n": }']), {}, 'invalid_arguments', /not valid JSON/],
    'arguments that are not an object': [calls(['add', '[1]']), {}, 'invalid_arguments', /object/],
    'a truncated call': [
      { ...calls(['add', { n: 1 }]), cutOff: 'length' },
      { readOnly: true },
      'invalid_arguments',
      /cut off/,
    ],
    'an unknown tool': [calls('a.dd'), {}, 'unknown_tool', /"a.dd".*add/],
    'a built-in tool that is not allowed': [calls('history_delete'), {}, 'forbidden', /history.write/],
  };
  for (const [name, [turn, fields, code, message]] of Object.entries(cases)) {
    it(`answers ${name} without running anything`, async () => {
      const add = tool('add', fields);
      const { agent, model } = setUp([turn, 'sorry'], { tools: [add], allow: 'add' });
      assert.equal((await agent.send('go')).status, 'done');
      assert.deepEqual(codes(model), [code]);
      assert.match(failureOf(results(model)[0]).message, message);
      assert.deepEqual(add.runs, []);
      const [{ function: sent }] = model.requests[1].messages[2].tool_calls;
      assert.match(sent.name, /^[\w-]+$/);
      assert.equal(JSON.parse(sent.arguments).constructor, Object);
    });
  }

  it('passes on an exception, having run the tool once', async () => {
    const add = tool('add', { execute: () => Promise.reject(new Error('Out of stock')) });
    const { agent, model } = setUp([calls('add'), 'sorry'], { tools: [add] });
    await agent.send('go');
    assert.deepEqual(results(model), ['{"is_error":true,"code":"failed","message":"Out of stock"}']);
    assert.equal(add.runs.length, 1);
  });

  it('passes on a thrown object as JSON', async () => {
    const { agent, model } = setUp([calls('add'), 'sorry'], {
      tools: [tool('add', { execute: () => Promise.reject({ status: 409 }) })],
    });
    await agent.send('go');
    assert.equal(failureOf(results(model)[0]).message, '{"status":409}');
  });

  it('times a tool out and aborts its signal', async () => {
    let signal;
    const slow = tool('slow', { timeoutMs: 1, execute: (_, context) => (({ signal } = context), never) });
    const { agent, model } = setUp([calls('slow'), 'sorry'], { tools: [slow] });
    await agent.send('go');
    assert.deepEqual([codes(model), signal.aborted], [['timeout'], true]);
  });

  it('never runs text that looks like a call, and tells the developer', async (t) => {
    const warn = t.mock.method(console, 'warn', () => {});
    const add = tool('add');
    await setUp(['<tool_call>{"name":"add","arguments":{}}</tool_call>'], { tools: [add] }).agent.send('go');
    assert.deepEqual(add.runs, []);
    assert.match(warn.mock.calls[0].arguments[0], /as text/);
  });

  it('cuts an oversized result between characters, and says so', async () => {
    const big = tool('big', { execute: () => `x${'😀'.repeat(50_000)}` });
    const { agent, model } = setUp([calls('big'), 'done'], { tools: [big] });
    await agent.send('go');
    const [content] = results(model);
    assert.ok(content.length < 32_200 && content.isWellFormed());
    assert.match(content, /Cut to the first 32000 of 100001 characters/);
  });
});

describe('the step cap', () => {
  it('ends visibly with every call answered, and can be continued', async () => {
    const turns = [calls(['add', { n: 1 }]), calls(['add', { n: 2 }]), 'finished'];
    const { agent, model } = setUp(turns, { tools: [tool('add')], maxSteps: 2 });
    assert.equal((await agent.send('go')).status, 'limit');
    assert.equal(agent.view.items.at(-1).status, 'limit');
    assert.deepEqual(
      callViews(agent).map(({ status }) => status),
      ['done', 'done'],
    );
    assert.deepEqual(await agent.resume(), { status: 'done', text: 'finished' });
    checkPairing(model.requests[2]);
  });

  it('must be a positive number', () => {
    assert.throws(() => createAgent({ maxSteps: NaN }), /maxSteps/);
  });
});

describe('the repeat guard', () => {
  it('stops a write that changes nothing, and then makes the model answer', async () => {
    const add = tool('add');
    const turns = ['{"a":1,"b":2}', '{ "b": 2, "a": 1 }', '{"a":1,"b":2}', '{"a":1,"b":2}'].map((args) =>
      calls(['add', args]),
    );
    const { agent, model } = setUp([...turns, 'done'], { tools: [add] });
    await agent.send('go');
    assert.deepEqual(codes(model), ['ok', 'ok', 'repeated', 'repeated']);
    assert.equal(add.runs.length, 2);
    assert.equal(model.requests.at(-1).tool_choice, 'none');
  });

  it('lets "next page" be pressed five times, whether it or a read shows the change', async () => {
    let page = 1;
    const tools = [
      tool('next', { execute: () => `page ${++page}` }),
      tool('press', { execute: () => void page++ }),
      tool('read', { readOnly: true, execute: () => `showing ${page}` }),
    ];
    const turns = [...Array(5).fill(calls('next')), ...Array(5).fill(calls('press', 'read')), 'done'];
    const { agent, model } = setUp(turns, { tools });
    await agent.send('go');
    assert.deepEqual(codes(model), Array(15).fill('ok'));
  });

  it('lets a page be read again once it has changed by itself, but not for ever', async () => {
    const pages = ['loading', 'loading', 'ready', 'ready', 'ready'];
    const read = tool('read', { readOnly: true, execute: () => pages.shift() });
    const { agent, model } = setUp([...Array(6).fill(calls('read')), 'done'], { tools: [read] });
    await agent.send('go');
    assert.deepEqual(codes(model), ['ok', 'ok', 'ok', 'ok', 'repeated', 'repeated']);
    assert.equal(read.runs.length, 5);
  });

  it('gives five presses to a tool that returns nothing, and all that one turn asks for', async () => {
    const tools = [tool('next', { execute() {} }), tool('add')];
    const { agent } = setUp([calls('add', 'add', 'add'), ...Array(6).fill(calls('next')), 'done'], { tools });
    await agent.send('go');
    assert.deepEqual(
      tools.map(({ runs }) => runs.length),
      [5, 3],
    );
  });

  it('starts afresh with each message', async () => {
    const add = tool('add');
    const { agent } = setUp(
      Array(3)
        .fill([calls('add'), 'done'])
        .flat(),
      { tools: [add] },
    );
    for (let i = 0; i < 3; i++) await agent.send('one more');
    assert.equal(add.runs.length, 3);
  });
});

describe('stopping', () => {
  it('aborts the request, keeps what had streamed, and leaves the thread usable', async () => {
    const { agent, model } = setUp([{ text: 'Once upon', hold: never }, 'ok']);
    const run = agent.send('story');
    await until(agent, ({ items }) => items[1]?.text === 'Once upon');
    await agent.stop();
    assert.deepEqual(await run, { status: 'stopped', text: 'Once upon' });
    assert.equal((await agent.send('shorter')).status, 'done');
    assert.deepEqual(
      model.requests[1].messages.slice(1).map(({ content }) => content),
      ['story', 'Once upon', 'shorter'],
    );
  });

  it('signals a running tool and answers the calls behind it', async () => {
    const [started, controller] = [deferred(), new AbortController()];
    const tools = [tool('slow', { execute: (_, { signal }) => (started.resolve(signal), never) }), tool('later')];
    const { agent, model } = setUp([calls('slow', 'later'), 'ok'], { tools });
    const run = agent.send('go', { signal: controller.signal });
    const signal = await started.promise;
    controller.abort();
    assert.equal((await run).status, 'stopped');
    await agent.send('again');
    assert.deepEqual([signal.aborted, codes(model), tools[1].runs], [true, ['outcome_unknown', 'stopped'], []]);
    assert.match(results(model)[0], /may have taken effect/);
  });

  it('frees the thread from a hook that never settles', async () => {
    const asked = deferred();
    const { agent } = setUp(['ok'], { hooks: { beforeRequest: () => (asked.resolve(), never) } });
    void agent.send('go');
    await asked.promise;
    await agent.stop();
    agent.configure({ hooks: undefined });
    assert.equal((await agent.send('again')).text, 'ok');
  });

  it('works in the same tick as the send, and before it', async () => {
    const { agent, model } = setUp([]);
    const run = agent.send('go');
    void agent.stop();
    assert.equal((await run).status, 'stopped');
    assert.equal((await agent.send('go', { signal: AbortSignal.abort() })).status, 'stopped');
    assert.equal(model.requests.length, 0);
  });
});
