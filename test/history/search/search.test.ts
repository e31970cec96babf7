import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { memoryRecords } from '../../../src/history/memory/memory-records.ts';
import { fold, wordsOf } from '../../../src/history/search/words.ts';
import { threadOf, turn } from '../support.ts';

async function search(query, ...threads) {
  const records = memoryRecords();
  await records.insert(threads);
  return records.search(query, 10);
}

for (const [text, found, missed] of [
  ['주문번호를 알려주세요', ['주문', '번호', '알려 주문', '주문'.normalize('NFD')], ['주무', '배송']],
  ['東京のホテルを予約したいです', ['ホテル', 'ﾎﾃﾙ', '予約', '京'], ['ボテル', '京都']],
  ['我想退回iPhone15手机', ['退回', 'iphone', '手机', '退回IPHONE'], ['回退']],
  ['Un café crème à Besançon', ['cafe', 'CRÈME', 'besancon', 'cafe\u0301', '  besan '], ['afe', 'cafes']],
  ['Straße in Łódź, İstanbul, Đà Nẵng', ['STRASSE', 'lodz', 'istanbul', 'da nang'], ['trasse']],
  ['ΟΔΌΣ и Ёлка', ['οδος', 'елка'], ['лка']],
  ['مَرْحَبًا नमस्ते สวัสดีครับ', ['مرحبا', 'नमस्ते', 'ครับ'], ['नमसत']],
  [
    'Order #A-1042 (ＡＢＣ) 🎉 ana@shop.test',
    ['a-1042', 'abc', '🎉', 'ana@shop.test', '(order'],
    ['1043', '.*', '', '\\'],
  ],
]) {
  test(`searches "${text}"`, async () => {
    const thread = threadOf('t', [text], { title: '' });
    for (const query of found) assert.equal((await search(query, thread))[0]?.snippet, text, query);
    for (const query of missed) assert.deepEqual(await search(query, thread), [], query);
  });
}

test('ranks words in one message first, then whole words, then recency', async () => {
  const hits = await search(
    'red cat',
    threadOf('scattered', ['red', 'cat'], { updatedAt: 9 }),
    threadOf('prefix', ['red catalogue'], { updatedAt: 8 }),
    threadOf('older', ['red', 'a red cat', 'cat'], { updatedAt: 1 }),
    threadOf('newer', ['cat, red'], { updatedAt: 2 }),
    threadOf('half', ['red dog'], { updatedAt: 9 }),
  );
  assert.deepEqual(
    hits.map(({ threadId, entryId }) => `${threadId} ${entryId}`),
    ['newer 0', 'older 1', 'prefix 0', 'scattered 1'],
  );
});

test('finds a title, but not reasoning, notices or tool results', async () => {
  const hidden = [
    { ...turn('', 'c'), reasoning: 'plum' },
    { type: 'result', callId: 'c', content: 'plum' },
    { type: 'notice', text: 'plum' },
  ];
  const hits = await search('plum', threadOf('a', hidden), threadOf('b', ['hi'], { title: 'Plums', updatedAt: 1 }));
  assert.deepEqual(hits, [{ threadId: 'b', title: 'Plums', updatedAt: 1, snippet: 'Plums' }]);
});

test('shows the match in its snippet, however folding has changed the length before it', async () => {
  for (const filler of ['e\u0301 ', 'ß ', '😀', 'ｶﾞ', '한글 '.normalize('NFD')]) {
    const [{ snippet }] = await search(
      'needle',
      threadOf('t', [`${filler.repeat(5000)} Néedle ${filler.repeat(500)}`]),
    );
    assert.match(snippet, /^….*Néedle.*…$/, filler);
    assert.ok(snippet.length <= 162 && snippet.isWellFormed(), filler);
  }
});

test('refuses a query past the limit', async () => {
  await assert.rejects(search('a'.repeat(1001)), /at most 1000 characters/);
});

test('no word holds a character that the index or a pattern gives a meaning to', () => {
  let everything = '';
  for (let code = 0; code < 0x20000; code++) everything += `a${String.fromCodePoint(code)} `;
  assert.doesNotMatch([...wordsOf(everything)].join(''), /[\x80-\xbf ^$\\.*+?()[\]{}|]/);
});

test('agrees with a plain scan', async () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b', 'É', 'я'), minLength: 1, maxLength: 5 });
  const phrase = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(' '));
  const threads = fc.array(fc.array(phrase, { maxLength: 140, size: 'max' }), { maxLength: 4 });
  const property = fc.asyncProperty(threads, phrase, async (all, query) => {
    const hits = await search(query, ...all.map((texts, index) => threadOf(String(index), texts)));
    const holdsAll = (texts) =>
      fold(query)
        .split(' ')
        .every((term) => fold(` ${texts.join(' ')}`).includes(` ${term}`));
    const expected = all.flatMap((texts, index) => (holdsAll(texts) ? [String(index)] : []));
    assert.deepEqual(hits.map((hit) => hit.threadId).sort(), expected);
  });
  await fc.assert(property, { seed: 4, numRuns: 100 });
});
