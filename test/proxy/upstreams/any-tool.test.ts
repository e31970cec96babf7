import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { replayed, tool, user } from '../support/harness.ts';
import { schemasIn } from '../support/schema-rules.ts';
import { start, UPSTREAMS } from '../support/upstreams.ts';

const SEED = 18;
const name = fc.oneof(
  fc.constantFrom('q', 'type', 'items', 'user[email]', 'user email', '名前', 'a"b', 'a/b', '$ref', 'x'.repeat(70)),
  fc.string({ minLength: 1, maxLength: 6 }),
);

/** Each case is a schema, and a value that fits it. */
const LEAVES = [
  [{ type: 'string', pattern: '\\d+', minLength: 1 }, 'a1'],
  [{ type: 'number', minimum: 0, exclusiveMaximum: 9 }, 1.5],
  [{ type: ['string', 'null'] }, null],
  [{ const: 'fixed' }, 'fixed'],
  [{ enum: ['a', 1, null] }, 1],
  [{ type: 'integer', enum: [1, 2] }, 2],
  [{ type: 'string', anyOf: [{ format: 'date' }, { maxLength: 3 }] }, 'abc'],
  [{ description: 'Anything.' }, [1, 'two']],
  [true, false],
  [{ type: 'array' }, ['x']],
  [{ type: 'object', additionalProperties: { type: 'number' }, propertyNames: { maxLength: 9 } }, { n: 1 }],
  [{ not: { type: 'string' } }, 3],
  [{ $ref: '#/$defs/tree', description: 'A tree.' }, { children: [{ children: [] }] }],
];
const $defs = {
  tree: { type: 'object', properties: { children: { type: 'array', items: { $ref: '#/$defs/tree' } } } },
};

const { object } = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...LEAVES),
    tie('object'),
    tie('any').map(([items, value]) => [{ type: 'array', items }, [value]]),
    fc
      .tuple(fc.constantFrom('items', 'prefixItems'), tie('any'), tie('any'))
      .map(([keyword, a, b]) => [{ type: 'array', [keyword]: [a[0], b[0]] }, [a[1], b[1]]]),
    fc
      .tuple(fc.constantFrom('anyOf', 'oneOf'), tie('object'))
      .map(([keyword, [schema, value]]) => [{ [keyword]: [{ type: 'null' }, schema] }, value]),
    tie('object').map(([schema, value]) => [{ allOf: [schema, { type: 'object' }] }, value]),
  ),
  object: fc.uniqueArray(fc.tuple(name, tie('any')), { maxLength: 3, selector: ([key]) => key }).map((fields) => [
    {
      type: 'object',
      properties: Object.fromEntries(fields.map(([key, [schema]]) => [key, schema])),
      required: fields.map(([key]) => key),
    },
    Object.fromEntries(fields.map(([key, [, value]]) => [key, value])),
  ]),
}));

const root = fc
  .tuple(object, fc.constantFrom('', '', 'anyOf', 'oneOf', 'allOf'))
  .map(([[schema, value], keyword]) => [
    { ...(keyword ? { type: 'object', [keyword]: [schema] } : schema), $defs },
    value,
  ]);

/** The value as a model would write it, which knows only the names that it was shown. */
function inNamesOf(schema, value) {
  const shown = schemasIn(schema).flatMap(({ properties = {} }) => Object.entries(properties));
  const nameFor = (key) =>
    shown.find(([, { description }]) => description?.includes(`Stands for ${JSON.stringify(key)}.`))?.[0] ?? key;
  const rename = (part) => {
    if (Array.isArray(part)) return part.map(rename);
    if (!part || typeof part !== 'object') return part;
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [nameFor(key), rename(inner)]));
  };
  return rename(value);
}

for (const [provider, [standIn]] of Object.entries(UPSTREAMS)) {
  test(`${provider}: takes any tool, and its calls come back in the site's own terms`, async (t) => {
    const { ask, upstream } = await start(t, provider, [], {
      limits: { requestsPerMinute: 10_000, visitorTokensPerDay: 1e7 },
    });
    const property = fc.asyncProperty(fc.constantFrom('find', '2fa', '-x'), root, async (toolName, [schema, value]) => {
      const request = { messages: [user('Go')], tools: [tool(toolName, schema)] };
      let shown;
      upstream.turns.splice(0, Infinity, (response) => {
        const { body } = upstream.requests.at(-1);
        const { name, parameters, input_schema } = body.tools[0].function ?? body.tools[0];
        const offered = parameters ?? input_schema;
        shown = { offered, args: inNamesOf(offered, value) };
        response.end(standIn.render([{ call: name, args: shown.args }], body));
      });
      const reply = await ask(request);
      assert.deepEqual([reply.calls[0].name, reply.calls[0].arguments], [toolName, JSON.stringify(value)]);
      assert.ok(new Validator(shown.offered, '2020-12').validate(shown.args).valid, 'the value fits what was offered');

      await ask({ ...request, messages: [...request.messages, ...replayed(reply)] });
      const history = upstream.requests.at(-1).sent;
      const text = JSON.stringify(shown.args);
      assert.ok(history.includes(text) || history.includes(JSON.stringify(text)), 'the model sees its own call again');
    });
    await fc.assert(property, { seed: SEED, numRuns: 40 });
    // Only an unnamed server has to be learnt from its refusals.
    if (provider !== 'llamaCpp') assert.deepEqual(upstream.refusals, []);
  });
}
