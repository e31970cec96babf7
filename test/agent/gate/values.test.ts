import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import * as z from 'zod';
import { parseExactJson } from '../../../src/common/exact-json.ts';
import { approval, calls, callViews, failureOf, results, setUp, tool } from '../harness.ts';

/** What a tool with this schema is given for these arguments, or else what the model is told. */
async function received(inputSchema, json) {
  const subject = tool('subject', { inputSchema });
  const { agent, model } = setUp([calls(['subject', json]), 'done'], { tools: [subject] });
  await agent.send('go');
  return subject.runs[0] ?? failureOf(results(model)[0]).message;
}

async function told(execute, fields, options) {
  const { agent, model } = setUp([calls('subject'), 'done'], {
    tools: [tool('subject', { execute, ...fields })],
    ...options,
  });
  await agent.send('go');
  return results(model)[0];
}

const object = (properties, rest) => ({ type: 'object', properties, ...rest });
const ID = '7203948571029384751';

describe('a long number', () => {
  it('arrives as its digits wherever the schema takes a string', async () => {
    for (const id of [z.string(), z.union([z.number(), z.string()]), z.unknown()]) {
      assert.deepEqual(await received(z.object({ id }), `{"id":${ID}}`), { id: ID });
    }
    const nested = object(
      { ids: { type: 'array', items: { $ref: '#/$defs/id' } } },
      { $defs: { id: { type: 'string' } } },
    );
    assert.deepEqual(await received(nested, `{"ids":[-${ID},"a ${ID}",4000123412341234]}`), {
      ids: [`-${ID}`, `a ${ID}`, '4000123412341234'],
    });
  });

  it('is refused, by name, where it would be rounded', async () => {
    for (const digits of [ID, '9007199254740993', '1e400', '1e-400', '0.1234567890123456789']) {
      for (const schema of [z.object({ id: z.coerce.number() }), object({ id: { type: 'number' } })]) {
        assert.match(await received(schema, `{"id":${digits}}`), new RegExp(`^id: .*${digits} has more digits`));
      }
    }
  });

  it('is still a number when nothing is lost', () => {
    const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
    const same = (value) => assert.deepEqual(parseExactJson(JSON.stringify(value)), JSON.parse(JSON.stringify(value)));
    fc.assert(fc.property(fc.tuple(fc.array(doubles), fc.jsonValue()), same), { seed: 20270104, numRuns: 500 });
    assert.deepEqual(parseExactJson('[1.5000000000000000000, 100000000000000000000]'), [1.5, 1e20]);
  });
});

describe('null', () => {
  it('means absent for an optional argument, at any depth, and stays where it is allowed', async () => {
    const line = z.object({ note: z.string().optional(), count: z.coerce.number().default(1) });
    const schema = z.object({ lines: z.array(line), kept: z.string().nullable(), size: z.enum(['s']).optional() });
    assert.deepEqual(await received(schema, '{"lines":[{"note":null,"count":null}],"kept":null,"size":null}'), {
      lines: [{ count: 1 }],
      kept: null,
    });
  });

  it('does not pass for a required argument', async () => {
    assert.match(await received(object({ a: { type: 'string' } }, { required: ['a'] }), '{"a":null}'), /required.*"a"/);
  });
});

describe('a JSON Schema', () => {
  it('may be written as OpenAPI 3.0 or draft 4 has it', async () => {
    const n = {
      type: 'number',
      minimum: 0,
      exclusiveMinimum: true,
      maximum: 5,
      exclusiveMaximum: false,
      nullable: true,
    };
    for (const rest of [{}, { $schema: 'http://json-schema.org/draft-04/schema#' }]) {
      for (const value of [1, 5, null])
        assert.deepEqual(await received(object({ n }, rest), { n: value }), { n: value });
      assert.match(await received(object({ n }, rest), { n: 0 }), /^n: 0 is less than/);
    }
  });

  it('may be a recursive union, deep enough that trying every branch would never end', async () => {
    const filter = { $ref: '#/$defs/filter' };
    const group = (op) =>
      object({ of: { type: 'array', items: filter }, op: { const: op } }, { required: ['op', 'of'] });
    const leaf = object({ field: { type: 'string' } }, { required: ['field'] });
    const $defs = { and: group('and'), filter: { oneOf: [{ $ref: '#/$defs/and' }, group('or'), group('not'), leaf] } };
    const nest = (inner, depth) => (depth ? { of: [nest(inner, depth - 1)], op: 'not' } : inner);
    const valid = { filter: nest({ field: 'a' }, 60) };
    assert.deepEqual(await received(object({ filter }, { $defs }), valid), valid);
    const message = await received(object({ filter }, { $defs }), { filter: nest({ field: 1 }, 60) });
    assert.match(message, /^filter(\.of\.0){60}\.field: .*"string"/);
  });
});

describe('a result', () => {
  it('keeps what JSON has no word for', async () => {
    const value = { map: new Map([['a', new Set([BigInt(ID)])]]), pairs: new Map([[1, NaN]]), at: new Date(0) };
    assert.deepEqual(JSON.parse(await told(() => value)), {
      map: { a: [ID] },
      pairs: [[1, 'NaN']],
      at: '1970-01-01T00:00:00.000Z',
    });
  });

  it('is the body of a response, or a failure for an error status', async () => {
    assert.equal(await told(() => Response.json({ a: 1 })), '{"a":1}');
    assert.equal(await told(() => new Response(null, { status: 204 })), '{"ok":true}');
    assert.match(failureOf(await told(() => new Response('No stock', { status: 500 }))).message, /500\. No stock/);
    assert.equal(failureOf(await told(() => new Error('No stock'))).message, 'No stock');
  });

  it("is what a generator returns or yields, or the generator's failure", async () => {
    assert.equal(
      await told(async function* () {
        yield 'working';
        return 'placed';
      }),
      'placed',
    );
    assert.equal(
      await told(function* () {
        yield* [1, 2];
      }),
      '[1,2]',
    );
    assert.equal(
      failureOf(
        await told(async function* () {
          yield 1;
          throw new Error('late');
        }),
      ).message,
      'late',
    );
  });

  it('that cannot be written fails a read, and is withheld from a write that did run', async (t) => {
    t.mock.method(console, 'warn', () => {});
    const circle = {};
    circle.self = circle;
    for (const value of [circle, { file: new Blob(['x']) }, [Promise.resolve(1)]]) {
      assert.match(failureOf(await told(() => value, { readOnly: true })).message, /JSON cannot hold/);
      assert.equal(await told(() => value), 'The tool ran, but its result cannot be shown.');
    }
  });

  it('passes afterCall in the form that the model gets, also from a failed response', async () => {
    const hooks = { afterCall: (_, result) => JSON.stringify(result).replace('secret', '***') };
    assert.equal(await told(() => new Map([['a', 'secret']]), {}, { hooks }), '{"a":"***"}');
    assert.match(await told(() => new Response('secret', { status: 400 }), {}, { hooks }), /400.*\*\*\*/);
  });
});

it('an edited call is shown to the model and on its card as it ran, even when it fails', async () => {
  const intent = ({ order }) => {
    if (order === 1043) throw new Error('No such order.');
    return { summary: `Cancel ${order}` };
  };
  const { agent, model } = setUp([calls(['cancel', { order: 1042 }]), 'done'], {
    tools: [tool('cancel', { intent, destructive: true })],
  });
  const run = agent.send('go');
  await agent.approve((await approval(agent)).id, { args: { order: 1043 } });
  await run;
  const seen = JSON.stringify([model.requests[1].messages, callViews(agent)]);
  assert.match(seen, /1043/);
  assert.doesNotMatch(seen, /1042/);
});
