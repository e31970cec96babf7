import assert from 'node:assert/strict';
import { test } from 'node:test';
import { piecesOf } from '../../../src/tools/site/content/page.ts';

test('no cut through a long line lets part of a card number out', () => {
  const line = `${'word '.repeat(10)}4242 4242 4242 4242 ${'word '.repeat(10)}`;
  for (let limit = 30; limit < 90; limit++) {
    assert.doesNotMatch(piecesOf({ heading: '', lines: [line] }, limit).join(), /4242/);
  }
});
