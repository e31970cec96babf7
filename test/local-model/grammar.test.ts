import assert from 'node:assert/strict';
import { test } from 'node:test';
import { jsonGrammar } from '../../demo/model/chat/grammar.ts';
import { matcher } from './support.ts';

const text = { type: 'string' };
const integer = { type: 'integer' };

const cases = {
  'optional properties may be left out, and required ones may not': {
    schema: { type: 'object', properties: { a: integer, b: integer, c: integer }, required: ['b'] },
    allows: ['{"b": 1}', '{"a": 1, "b": 2}', '{"b": 1, "c": 2}', '{"a": 1, "b": 2, "c": 3}'],
    refuses: ['{}', '{"a": 1}', '{, "b": 1}', '{"b": 1, }', '{"b": 1.5}', '{"b": 1, "d": 2}'],
  },
  'an object of optional properties may be empty': {
    schema: { properties: { a: integer, b: integer } },
    allows: ['{}', '{"a": 1}', '{"b": -2}'],
    refuses: ['{"a": 1"b": 2}'],
  },
  'names and constants stay text': {
    schema: { properties: { 'a"\\\n': { enum: ['x" | "y', '한글', 3, null] } } },
    allows: ['x" | "y', '한글', 3, null].map((item) => `{"a\\"\\\\\\n": ${JSON.stringify(item)}}`),
    refuses: ['{"a\\"\\\\\\n": "y"}'],
  },
  'unions take any branch': {
    schema: { anyOf: [{ type: ['boolean', 'null'] }, { const: 'all' }, { type: 'number' }] },
    allows: ['true', 'null', '"all"', '0.25'],
    refuses: ['"some"', '01'],
  },
  'a branch keeps the keywords beside its union': {
    schema: {
      type: 'object',
      properties: { a: integer, b: integer },
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
    },
    allows: ['{"a": 1}', '{"b": 1}'],
    refuses: ['{}', '{"a": "1"}'],
  },
  'arrays and strings keep their bounds': {
    schema: { type: 'array', items: { ...text, minLength: 1 }, minItems: 1, maxItems: 2 },
    allows: ['["a"]', '["a\\n", "b"]'],
    refuses: ['[]', '[""]', '["a", "b", "c"]', '["a\n"]'],
  },
  'tuples have a schema for each place': {
    schema: { type: 'array', prefixItems: [text, integer] },
    allows: ['["a", 1]'],
    refuses: ['[1, "a"]'],
  },
  'records take any key': {
    schema: { type: 'object', additionalProperties: integer },
    allows: ['{}', '{"x": 1, "y": 2}'],
    refuses: ['{"x": "1"}'],
  },
  'references may be recursive': {
    schema: {
      $ref: '#/$defs/a~1node',
      $defs: { 'a/node': { properties: { next: { $ref: '#/$defs/a~1node' }, n: integer } } },
    },
    allows: ['{"next": {"next": {"n": 1}}, "n": 2}'],
    refuses: ['{"next": 1}'],
  },
  'allOf joins properties': {
    schema: { allOf: [{ properties: { a: text }, required: ['a'] }, { properties: { b: text } }] },
    allows: ['{"a": "x", "b": "y"}'],
    refuses: ['{"b": "y"}'],
  },
  'an empty schema takes any value': {
    schema: {},
    allows: ['[1, {"a": null}]', '"x"'],
    refuses: ['x'],
  },
};

for (const [name, { schema, allows, refuses }] of Object.entries(cases)) {
  test(name, () => {
    const pattern = matcher(jsonGrammar([{ schema }]));
    for (const json of allows) assert.ok(pattern.test(json), `allows ${json}`);
    for (const json of refuses) assert.ok(!pattern.test(json), `refuses ${json}`);
  });
}

test('a reference that leads nowhere is named', () => {
  assert.throws(() => jsonGrammar([{ schema: { $ref: '#/$defs/gone' } }]), /"#\/\$defs\/gone" is not a part/);
  assert.throws(() => jsonGrammar([{ schema: { $ref: 'other.json' } }]), /"other.json" is not a part/);
  assert.throws(() => jsonGrammar([{ schema: { $ref: '#' } }]), /refers only to itself/);
});
