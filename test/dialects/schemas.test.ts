import assert from 'node:assert/strict';
import { test } from 'node:test';
import { plainSchema } from '../../src/dialects/plain-schema.ts';
import { portableSchema } from '../../src/dialects/portable-schema.ts';
import { translateTools } from '../../src/dialects/translate-tools.ts';
import { tool } from '../proxy/support/harness.ts';
import { checkSchema } from '../proxy/support/schema-rules.ts';

const objectOf = (properties, more) => ({ type: 'object', properties, ...more });

test('a schema that every provider takes is sent as it is', () => {
  const schema = objectOf({ n: { type: 'integer', minimum: 1, default: { items: [] } } }, { required: ['n'] });
  assert.deepEqual(portableSchema(schema), schema);
});

test('a rule that a plain schema cannot hold is put in words', () => {
  const { properties } = plainSchema(objectOf({ n: { type: 'integer', minimum: 1, description: 'How many.' } }));
  assert.deepEqual(properties.n, { type: 'integer', description: 'How many. {"minimum":1}' });
});

test('references still lead somewhere after a root is flattened and its names are changed', () => {
  const branch = objectOf({ 'a b': { type: 'string' }, copy: { $ref: '#/anyOf/0/properties/a%20b' } });
  const { request } = translateTools({ messages: [], tools: [tool('find', { anyOf: [branch] })] });
  checkSchema(request.tools[0].function.parameters, 'anthropic');
});

test('references that double at each step are written out only so far', () => {
  const level = (n) => objectOf({ a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } });
  const schema = { ...level(-1), $defs: { ...Array.from({ length: 40 }, (_, n) => level(n)) } };
  assert.ok(JSON.stringify(plainSchema(schema)).length < JSON.stringify(schema).length * 20);
});

test('a name is restored wherever the stream splits it', () => {
  const translate = () => translateTools({ messages: [], tools: [tool('find', objectOf({ 'user[email]': {} }))] });
  const [alias] = Object.keys(translate().request.tools[0].function.parameters.properties);
  const text = `{"${alias}": "a \\"b\\"", "n": 12345678901234567891}`;
  for (let at = 0; at <= text.length; at++) {
    const { restore } = translate();
    const pieces = [text.slice(0, at), text.slice(at)].map((part) =>
      restore({ index: 0, function: { arguments: part } }),
    );
    assert.equal(pieces.map((piece) => piece.function.arguments).join(''), text.replace(alias, 'user[email]'));
  }
});
