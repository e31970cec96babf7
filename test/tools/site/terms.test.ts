import assert from 'node:assert/strict';
import { test } from 'node:test';
import { piecesOf } from '../../../src/tools/site/content/page.ts';
import { countIn, simplify, termsOf } from '../../../src/tools/site/search/terms.ts';

for (const [question, text] of [
  ['How do I cancel my subscriptions?', 'Cancelling a Subscription'],
  ['What are the policies for copying?', 'Our policy on copies'],
  ['Wie lange dauern Lieferungen?', 'Die Lieferung kann lange dauern'],
  ['Où est le CAFE ?', 'Notre café'],
  ['送料を変えたいのですが', '送料を変更する'],
  ['비밀번호를 어떻게 변경하나요?', '비밀번호는 설정에서 변경할 수 있습니다'],
]) {
  test(`every term of "${question}" is in "${text}"`, () => {
    const terms = termsOf(question);
    assert.ok(terms.length);
    assert.deepEqual(
      terms.filter((term) => !countIn(simplify(text), term)),
      [],
    );
  });
}

test('a short word does not match the start of a longer one', () => {
  assert.equal(countIn('a category of cats', termsOf('cat')[0]), 1);
});

test('pieces keep every word and stay within the limit', () => {
  const lines = ['Short.', 'One sentence here. '.repeat(9).trim(), 'word '.repeat(40).trim(), '長'.repeat(130)];
  const pieces = piecesOf({ heading: '', lines }, 50);
  assert.ok(pieces.every(({ length }) => length <= 50));
  assert.equal(pieces.join('').replace(/\s/g, ''), lines.join('').replace(/\s/g, ''));
});
