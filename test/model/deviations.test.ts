import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { delta, DONE, ending, event, inPieces, serve } from './server.ts';

const call = (index, id, name, args, more) =>
  delta({ tool_calls: [{ index, id, function: { name, arguments: args }, ...more }] });
const more = (index, args) => call(index, undefined, undefined, args);
const brief = ({ calls }) => calls.map((c) => `${c.id} ${c.name} ${c.arguments}${c.complete ? '' : ' (open)'}`);
const replyTo = async (t, body, options) => (await serve(t, body)).ask(options);
const [A, B] = ['{"a":1}', '{"b":2}'];
const _ = undefined;

for (const [deviation, body, expected] of [
  ['no index', call(_, 'x', 'f', A) + call(_, 'y', 'f', B), [`x f ${A}`, `y f ${B}`]],
  ['no index and no id', call(_, '', 'f', A) + call(_, '', 'f', B), [` f ${A}`, ` f ${B}`]],
  ['no index, in fragments', call(_, 'x', 'f', '{"a"') + more(_, ':1}'), [`x f ${A}`]],
  [
    'no index, interleaved by id',
    call(_, 'x', 'f', '{"a"') + call(_, 'y', 'g', B) + call(_, 'x', _, ':1}'),
    [`x f ${A}`, `y g ${B}`],
  ],
  ['index always 0', call(0, 'x', 'f', '') + call(0, 'y', 'f', B), ['x f {}', `y f ${B}`]],
  [
    'index always 0 and one id',
    call(0, 'x', 'f', '') + more(0, A) + call(0, 'x', 'f', '') + more(0, B),
    [`x f ${A}`, `x f ${B}`],
  ],
  ['first index 1', call(1, 'x', 'f', '') + more(1, A), [`x f ${A}`]],
  ['later id and name empty', call(0, 'x', 'f', '') + call(0, '', '', A), [`x f ${A}`]],
  ['a new id in every fragment', call(0, 'x', 'f', '{"a"') + call(0, 'y', _, ':1}'), [`x f ${A}`]],
  ['duplicate ids', call(0, 'x', 'f', A) + call(1, 'x', 'f', B), [`x f ${A}`, `x f ${B}`]],
  ['name repeated', call(0, 'x', 'f', '{"a"') + call(0, 'x', 'f', ':1}') + call(0, 'x', 'f', ''), [`x f ${A}`]],
  ['name after the arguments', call(0, 'x', _, A) + call(0, _, 'f', _), [`x f ${A}`]],
  ['arguments as an object', call(0, 'x', 'f', { a: 1 }), [`x f ${A}`]],
  ['arguments empty or null', call(0, 'x', 'f', '') + call(1, 'y', 'g', null), ['x f {}', 'y g {}']],
  ['a {} placeholder', call(0, 'x', 'f', '{}') + more(0, A), [`x f ${A}`]],
  [
    'all names first',
    call(0, 'x', 'f', '') + call(1, 'y', 'g', '') + more(0, A) + more(1, B),
    [`x f ${A}`, `y g ${B}`],
  ],
  ['malformed JSON', call(0, 'x', 'f', '{a:1}') + call(1, 'y', 'f', 'a=1'), ['x f {a:1}', 'y f a=1']],
  ['text after the object', call(0, 'x', 'f', A) + more(0, B), [`x f ${A}${B}`]],
  [
    'an ordinary ending despite truncation',
    call(0, 'x', 'f', A) + call(1, 'y', 'f', '{"b":'),
    [`x f ${A}`, 'y f {"b": (open)'],
  ],
]) {
  test(`calls: ${deviation}`, async (t) => assert.deepEqual(brief(await replyTo(t, body + ending())), expected));
}

test('a call is complete when its own object closes, and an empty one when the next begins', async (t) => {
  const seen = [];
  const body =
    call(0, 'x', 'f', '{"a":"}\\') + more(0, '"}"') + more(0, '}') + call(1, 'y', 'g', '{}') + call(2, 'z', 'h', '');
  const reply = await replyTo(t, body + DONE, { onProgress: ({ calls }) => seen.push(calls.map((c) => c.complete)) });
  assert.deepEqual(seen, [[false], [false], [true], [true, false], [true, true, false]]);
  assert.ok(reply.calls[2].complete);
});

test('any object closes with its last character and no sooner', async (t) => {
  const objects = fc.sample(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1, maxKeys: 3 }), {
    seed: 1,
    numRuns: 30,
  });
  for (const text of objects.map((object) => JSON.stringify(object))) {
    const body = call(0, 'x', 'f', '') + [...text].map((character) => more(0, character)).join('') + DONE;
    const whenComplete = [];
    await replyTo(t, body, { onProgress: ({ calls: [c] }) => c.complete && whenComplete.push(c.arguments) });
    assert.deepEqual(whenComplete, [text]);
  }
});

for (const reason of ['length', 'content_filter']) {
  test(`${reason} leaves the last call incomplete, even when a second ending follows`, async (t) => {
    for (const args of ['', '{}', '{"b":']) {
      const reply = await replyTo(t, call(0, 'x', 'f', A) + call(1, 'y', 'g', args) + delta({}, reason) + ending());
      assert.equal(reply.cutOff, reason);
      assert.deepEqual(brief(reply), [`x f ${A}`, `y g ${args} (open)`]);
    }
  });
}

test('{} is incomplete when the turn used exactly its token cap', async (t) => {
  const body =
    call(0, 'x', 'f', '{}') + event({ usage: { prompt_tokens: 5, completion_tokens: 16 } }) + ending('tool_calls');
  assert.deepEqual(brief(await replyTo(t, body, { request: { max_tokens: 16 } })), ['x f {} (open)']);
});

test('extra_content stays with its call, even when it comes alone', async (t) => {
  const extra_content = { google: { thought_signature: 'abc' } };
  for (const index of [_, 0, 1]) {
    const { calls } = await replyTo(t, call(0, 'x', 'f', A) + delta({ tool_calls: [{ index, extra_content }] }) + DONE);
    assert.deepEqual(calls, [{ id: 'x', name: 'f', arguments: A, complete: true, extra: extra_content }]);
  }
});

const HI = delta({ content: 'Hé 👋' });
const WHOLE = JSON.stringify({ choices: [{ message: { content: 'Hé 👋' } }] }, null, 2);
for (const [deviation, body] of Object.entries({
  'no finish_reason': HI + DONE,
  'no [DONE]': HI + delta({}, 'stop'),
  'no final blank line': (HI + delta({}, 'stop')).trim(),
  'empty choices and no delta':
    event({ choices: [] }) + event({ choices: [{}] }) + event({ choices: null }) + HI + DONE,
  'comments, pings and empty events': `: wait\n\nevent: ping\ndata: ping\n\ndata:\n\n${HI}${DONE}`,
  'a second choice': HI + event({ choices: [{ index: 1, delta: { content: 'no' } }] }) + DONE,
  refusal: delta({ content: null, refusal: 'Hé 👋' }) + ending(),
  'array content': delta({ content: [{ type: 'text', text: 'Hé 👋' }] }) + DONE,
  'plain JSON': WHOLE,
  'plain JSON after a byte-order mark and blank lines': `\uFEFF\r\n \n${WHOLE}\n`,
})) {
  test(`text, a byte at a time: ${deviation}`, async (t) => {
    assert.deepEqual(
      await replyTo(
        t,
        inPieces(body, () => 1),
      ),
      { text: 'Hé 👋', reasoning: '', calls: [] },
    );
  });
}

test('a plain JSON body gives its calls and usage', async (t) => {
  const tool_calls = ['', ''].map((id) => ({ id, index: 0, function: { name: 'f', arguments: '' } }));
  const usage = { prompt_tokens: 10, completion_tokens: 2, total_tokens: 15 };
  const reply = await replyTo(t, JSON.stringify({ choices: [{ message: { tool_calls } }], usage }));
  assert.deepEqual(brief(reply), [' f {}', ' f {}']);
  assert.deepEqual(reply.usage, { inputTokens: 10, outputTokens: 5 });
});

for (const [content, reasoning, text = content] of [
  ['\n<think>a < b</think>\n\nYes', 'a < b', 'Yes'],
  ['Hmm.\n</think>\n\nYes', 'Hmm.\n', 'Yes'],
  ['<think>never closed </thi', 'never closed </thi', ''],
  ['<think>a</think>Write </think> last', 'a', 'Write </think> last'],
  ['End it with `</think>`.', ''],
  ['Like <think>this</think>.', ''],
  ['```\n</think>\n```', ''],
  [' <thin', ''],
  ['a <', ''],
]) {
  test(`think tags, however split: ${JSON.stringify(content)}`, async (t) => {
    for (const size of [1, 2, 5, 100]) {
      const fragments = content.match(new RegExp(`.{1,${size}}`, 'gs'));
      const reply = await replyTo(t, fragments.map((content) => delta({ content })).join('') + DONE);
      assert.deepEqual(reply, { text, reasoning, calls: [] });
    }
  });
}

test('reasoning_content goes back only to a server that used it', async (t) => {
  const used = await replyTo(
    t,
    delta({ reasoning_content: 'a', reasoning: 'a' }) + delta({ reasoning_content: 'b' }) + DONE,
  );
  assert.deepEqual([used.reasoning, used.reasoningState], ['ab', { reasoning_content: 'ab' }]);
  const thinking = [{ type: 'thinking', thinking: [{ type: 'text', text: 'b' }] }];
  const unused = await replyTo(
    t,
    delta({ reasoning: 'a', reasoning_content: null }) + delta({ content: thinking }) + DONE,
  );
  assert.deepEqual(unused, { text: '', reasoning: 'ab', calls: [] });
});

test('only neighbouring fragments of one text or summary are merged in reasoning_details', async (t) => {
  const whole = [
    { type: 'reasoning.text', index: 1, text: 'c' },
    { type: 'reasoning.encrypted', index: 1, data: 'x' },
    { type: 'reasoning.encrypted', index: 1, data: 'y' },
    { type: 'reasoning.text', index: 1, text: 'd' },
  ];
  const details = [
    { type: 'reasoning.text', index: 0, text: 'a', signature: '' },
    { type: 'reasoning.text', index: 0, signature: 'sig' },
    { type: 'reasoning.text', index: 0, text: 'b', signature: null },
    ...whole,
    ...['e', 'f'].map((summary) => ({ type: 'reasoning.summary', index: 1, summary })),
  ];
  const reply = await replyTo(t, details.map((detail) => delta({ reasoning_details: [detail] })).join('') + DONE);
  assert.deepEqual(reply.reasoningState.reasoning_details, [
    { type: 'reasoning.text', index: 0, text: 'ab', signature: 'sig' },
    ...whole,
    { type: 'reasoning.summary', index: 1, summary: 'ef' },
  ]);
});

test('a megabyte of arguments arrives whole', async (t) => {
  const body = call(0, 'x', 'f', '{"a":"') + more(0, '}'.repeat(50)).repeat(20_000) + more(0, '"}') + ending();
  const { calls } = await replyTo(t, body);
  assert.equal(JSON.parse(calls[0].arguments).a.length, 1_000_000);
});
