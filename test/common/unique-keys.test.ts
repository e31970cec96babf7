import assert from 'node:assert/strict';
import { it } from 'node:test';
import { parseUniqueKeys } from '../../src/common/unique-keys.ts';

it('refuses a key that one object has twice, and names it', () => {
  assert.throws(() => parseUniqueKeys('{"a": {"x": "deny"}, "b": {}, "a" : {}}'), /"a" is given twice/);
  assert.throws(() => parseUniqueKeys('[{"a": {"x": 1, "\\u0078": 2}}]'), /given twice/);
});

it('takes the same key in different objects, and in strings', () => {
  const value = { a: { a: '"a": {' }, b: [{ a: 'a' }, { a: '}' }] };
  assert.deepEqual(parseUniqueKeys(JSON.stringify(value)), value);
});
