import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { validateJson } from '../../../src/agent/tools/schema/json-schema-validator.ts';
import { isPlain, surelyFits } from '../../../src/agent/tools/schema/plain-schema.ts';

const key = fc.constantFrom('a', 'b', 'length');
const small = fc.constantFrom(-1, 0, 1, 2);
const primitive = fc.oneof(small, fc.constantFrom(1.5, '', '1', 'a', true, null));
const type = fc.constantFrom('object', 'array', 'string', 'number', 'integer', 'boolean', 'null');
const { schema, value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    primitive,
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(key, tie('value'), { noNullPrototype: true }),
  ),
  inner: fc.oneof({ maxDepth: 2 }, fc.boolean(), tie('schema')),
  schema: fc
    .array(
      fc.oneof(
        fc.record({ type: fc.oneof(type, fc.array(type, { maxLength: 2 })) }),
        fc.record({ enum: fc.array(primitive) }),
        fc.dictionary(fc.constantFrom('minimum', 'maximum', 'minItems', 'maxItems', 'minLength'), small, {
          maxKeys: 1,
        }),
        fc.record({ items: fc.oneof(tie('inner'), fc.tuple(tie('inner'))) }),
        fc.record({ required: fc.array(key, { maxLength: 1 }) }),
        fc.record({ properties: fc.dictionary(key, tie('inner'), { maxKeys: 2, noNullPrototype: true }) }),
        fc.record({ additionalProperties: tie('inner') }),
      ),
      { maxLength: 3 },
    )
    .map((parts) => Object.assign({}, ...parts)),
}));

it('never lets through what the validator would refuse', () => {
  let accepted = 0;
  const property = fc.property(schema, value, (schema, value) => {
    if (!surelyFits(schema, value)) return true;
    accepted++;
    return !validateJson(schema, value).issues;
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
  assert.ok(accepted > 1000, `${accepted}`);
});

it('takes an ordinary tool’s call, and leaves any other keyword to the validator', () => {
  const withItem = (item) => ({
    type: 'object',
    properties: { ids: { type: 'array', items: item } },
    required: ['ids'],
    additionalProperties: false,
  });
  const answers = (item) => [isPlain(withItem(item)), surelyFits(withItem(item), { ids: ['a'] })];
  assert.deepEqual(answers({ type: 'string', description: 'An id' }), [true, true]);
  assert.deepEqual(answers({ type: 'string', pattern: 'a' }), [false, false]);
});
