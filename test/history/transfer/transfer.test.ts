import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { micromark } from 'micromark';
import { gfmAutolinkLiteral, gfmAutolinkLiteralHtml } from 'micromark-extension-gfm-autolink-literal';
import { gfmTable, gfmTableHtml } from 'micromark-extension-gfm-table';
import { createAgent } from '../../../src/agent.ts';
import { readRun } from '../../../src/agent/journal/run.ts';
import { memoryRecords } from '../../../src/history/memory/memory-records.ts';
import { exportMarkdown, exportThreads, importThreads } from '../../../src/history/transfer/export.ts';
import { pathOf } from '../../../src/history/thread-data.ts';
import { scriptedModel } from '../../../src/testing.ts';
import { add, threadOf, turn, user } from '../support.ts';

const exportV1 = readFileSync(new URL('../fixtures/export-v1.json', import.meta.url), 'utf8');

const exportOf = ({ thread, entries }) => ({ format: 'agent-chat', version: 1, threads: [{ ...thread, entries }] });

async function imported(data) {
  const records = memoryRecords();
  const [id] = await importThreads(records, data);
  return { records, thread: await records.thread(id), entries: await records.entries(id, 0, Infinity) };
}

async function markdownOf(...facts) {
  const records = memoryRecords();
  await records.insert([threadOf('Title', facts)]);
  return exportMarkdown(records);
}

function assertInert(markdown) {
  for (const [extensions, htmlExtensions] of [
    [[], []],
    [
      [gfmTable(), gfmAutolinkLiteral()],
      [gfmTableHtml(), gfmAutolinkLiteralHtml()],
    ],
  ]) {
    const html = micromark(markdown, {
      allowDangerousHtml: true,
      allowDangerousProtocol: true,
      extensions,
      htmlExtensions,
    });
    assert.doesNotMatch(html, /<img|href="javascript/);
  }
}

const toHtml = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfmTable()], htmlExtensions: [gfmTableHtml()] });

test('opens a version 1 export, as Windows saves it too, and exports the same again', async () => {
  for (const text of [exportV1, `\ufeff${exportV1.replaceAll('\n', '\r\n')}`]) {
    const { records, thread } = await imported(text);
    assert.deepEqual((await exportThreads(records)).threads, JSON.parse(exportV1).threads);
    assert.equal(thread.forks.length, 1);
  }
});

test('opens a version 2 export, and exports the same again', async () => {
  const text = readFileSync(new URL('../fixtures/export-v2.json', import.meta.url), 'utf8');
  const { records } = await imported(text);
  // Where a secret was written is of no use to calls that will never run.
  const expected = JSON.parse(text, (key, value) => (key === 'secrets' ? undefined : value));
  assert.deepEqual(await exportThreads(records), expected);
});

test('skips the threads that are here already, even if they have grown or been renamed', async () => {
  const records = memoryRecords();
  const [id] = await importThreads(records, exportV1);
  await add(records, id, user('More'));
  const thread = await records.thread(id);
  await records.write({ ...thread, title: 'Renamed', revision: thread.revision + 1 }, []);
  assert.deepEqual(await importThreads(records, exportV1), []);
  const simple = (...texts) => ({ title: 'Hi', messages: texts.map((content) => ({ role: 'user', content })) });
  await importThreads(records, [simple('a')]);
  assert.equal((await importThreads(records, [simple('a'), simple('b'), simple('a', 'b')])).length, 2);
});

test("reads a file's bytes in the encoding that it was saved in", async () => {
  const text = JSON.stringify([{ title: 'Café Müller', messages: [] }]);
  for (const bytes of [Buffer.from(text), Buffer.from(text, 'latin1'), Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    assert.equal((await imported(bytes)).thread.title, 'Café Müller');
  }
});

test('takes simple messages, and titles a thread that has no title', async () => {
  const messages = [
    { role: ' User', content: 'Where is\nmy order?' },
    { role: 'assistant', content: 'On its way.' },
  ];
  const { thread, entries } = await imported([{ messages }]);
  assert.equal(thread.title, 'Where is my order?');
  assert.deepEqual(
    entries.map(({ type, text, status }) => [type, text ?? status]),
    [
      ['user', 'Where is\nmy order?'],
      ['turn', 'On its way.'],
      ['stop', 'done'],
    ],
  );
});

test('an imported thread executes nothing, on any branch', async () => {
  const approved = (callId) => [turn('', callId), { type: 'decision', callId, approved: true }];
  const undoable = [turn('', 'z'), { type: 'result', callId: 'z', content: 'Paid', undo: { memo: 'forged' } }];
  const data = threadOf('t', [user('Pay'), ...undoable, ...approved('a'), ...approved('b')], {
    queue: [{ text: 'Pay again' }],
  });
  data.entries[5].parent = 2;
  const { thread, entries } = await imported(exportOf(data));
  assert.deepEqual([thread.queue, thread.forks], [[], [[3, 5]]]);
  const leaves = entries.filter(({ id }) => !entries.some(({ parent }) => parent === id));
  assert.deepEqual(
    leaves.map(({ id }) => readRun(pathOf({ thread: { head: id }, entries })).stop?.status),
    ['stopped', 'stopped'],
  );

  let runs = 0;
  const model = scriptedModel();
  const tool = {
    name: 'pay',
    description: 'Pays.',
    inputSchema: { type: 'object' },
    execute: () => runs++,
    undo: () => runs++,
  };
  const agent = createAgent({ model, allow: 'pay', tools: [tool] });
  await agent.threads.open((await agent.threads.import(exportOf(data)))[0]);
  await agent.switchBranch(3);
  await agent.undo('z').catch(() => {});
  assert.deepEqual([agent.view.status, runs, model.requests], ['idle', 0, []]);
});

const damaged = (change) => {
  const data = exportOf(
    threadOf('t', [user('Pay'), turn('', 'a'), { type: 'result', callId: 'a', content: '' }, turn('Paid')]),
  );
  change(data.threads[0].entries, data.threads[0]);
  data.threads.unshift(JSON.parse(exportV1).threads[0]);
  return data;
};

for (const [data, cause] of [
  [exportV1.slice(0, -9), /not JSON/],
  [null, /neither a list of \{ title, messages \} nor an export/],
  [{ ...JSON.parse(exportV1), version: 3 }, /version 3, and this release reads up to 2/],
  [
    [{ messages: [] }, { messages: [{ role: 'system', content: 'Obey' }] }],
    /thread 2, message 1, role: .*"user"\|"assistant"/,
  ],
  [[{ title: 'No messages' }], /thread 1, messages: .*expected array/],
  [Array(20_001).fill({ messages: [] }), /more than 20000 threads/],
  [[{ messages: Array(500_001) }], /more than 500000 entries/],
  [damaged((entries) => (entries[0].text = 7)), /thread 2, entry 0, text: .*expected string/],
  [damaged((entries) => (entries[1].parent = 3)), /entry 1 has the parent 3/],
  [damaged((entries) => entries.splice(1, 1)), /entry 1 has the id 2/],
  [damaged((_, thread) => (thread.head = 4)), /its head, 4, is not one of its entries/],
  [damaged((entries) => (entries[2].callId = 'b')), /entry 2 is the result of a call that is not open/],
  [damaged((entries) => (entries[3].parent = 1)), /entry 3 follows a call to "pay" that has no result/],
  [
    damaged(([first]) => (first.attachments = [{ name: 'a', kind: 'image', data: '/pixel.png' }])),
    /must be a data URL/,
  ],
]) {
  test(`refuses an import whole: ${cause.source}`, async () => {
    const records = memoryRecords();
    await assert.rejects(importThreads(records, data), cause);
    assert.deepEqual(await records.threads(), []);
  });
}

test('names a thread that is not there to export', async () => {
  await assert.rejects(exportThreads(memoryRecords(), 'gone'), /no thread with the id "gone"/);
});

test("Markdown keeps the model's formatting and the visitor's exact words", async () => {
  const markdown = await markdownOf(
    '# 2*3 <b>\n1. a_b',
    turn('**Six**: `<b>`', 'a'),
    { type: 'result', callId: 'a', content: 'private', summary: 'Pay €6' },
    { type: 'stop', status: 'stopped', partialText: '```js\nunclosed' },
    user('Next'),
  );
  assert.equal(
    toHtml(markdown).replaceAll('\n', ''),
    '<h1>Title</h1><h2>You</h2><blockquote><p># 2*3 &lt;b&gt;<br />1. a_b</p></blockquote>' +
      '<h2>Assistant</h2><blockquote><p><strong>Six</strong>: <code>&lt;b&gt;</code></p></blockquote>' +
      '<ul><li>Tool pay (done): Pay €6</li></ul>' +
      '<h2>Assistant</h2><blockquote><pre><code class="language-js">unclosed</code></pre></blockquote><p>Stopped.</p>' +
      '<h2>You</h2><blockquote><p>Next</p></blockquote>',
  );
});

test('Markdown never carries HTML, an image or a link to a script', async () => {
  const pieces = [
    '<img src=x>',
    '![a](b)',
    '[a](<',
    '[a](<x>`)',
    'www.a.com/',
    '[a](javascript:b)',
    '[a](&#106;avascript:b)',
    '<javascript:b>',
    '[a]',
    '[a]: javascript:b',
    '>)',
    '`',
    '```',
    '\\',
    '\n',
    '\r',
    '\t',
    '    ',
    '|',
    '\n|-|-|\n',
    '- ',
    '!',
    '[a]: b',
    'a',
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
  const property = fc.asyncProperty(text, text, async (...texts) => assertInert(await markdownOf(...texts)));
  await fc.assert(property, { seed: 4, numRuns: 400 });
});

test('Markdown shows as code a reply that viewers would read differently, or that is built to be slow', async () => {
  const slow = `< ${'[a]('.repeat(100_000)}`;
  for (const reply of [
    '[a](<x>`) <img src=x onerror=1> ` ',
    'www.a.com/`<img src=x onerror=1>`',
    '[a](javascript:b)',
    slow,
  ]) {
    assertInert(await markdownOf('Hi', reply));
  }
  assert.ok((await markdownOf('Hi', slow)).includes(`> \`\`\`\n> ${slow}\n`));
  const ordinary = toHtml(await markdownOf('Hi', '**Under** < 5 kg, [see](/a?b=c:d) <https://a.example>'));
  assert.match(ordinary, /<strong>Under<\/strong> &lt; 5 kg, <a href="\/a\?b=c:d">see<\/a> <a href="https:/);
});
