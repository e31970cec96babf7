import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { legacy_createStore as createRedux } from 'redux';
import * as z from 'zod/mini';
import { createStore as createZustand } from 'zustand/vanilla';
import { stateTools } from '../../../src/tools/state/index.ts';
import { harness } from './harness.ts';

const schema = z.object({ colour: z.enum(['red', 'blue']), sizes: z.array(z.number()) });
const RED = { colour: 'red', sizes: [1] };
const BLUE = { colour: 'blue', sizes: [2, 3] };

const variable = (value) => ({ get: () => value, set: (next) => (value = next) });
const STORES = {
  'a plain object, changed in place'() {
    const filters = structuredClone(RED);
    return { get: () => filters, set: (value) => Object.assign(filters, value) };
  },
  Redux() {
    const store = createRedux((state = RED, action) => (action.type === 'set' ? action.value : state));
    return { get: store.getState, set: (value) => store.dispatch({ type: 'set', value }) };
  },
  Zustand() {
    const store = createZustand(() => ({ ...RED, reset() {} }));
    return { get: store.getState, set: store.setState };
  },
};

function share(state, options) {
  const states = [{ name: 'filters', description: 'The search filters', schema, ...state }];
  const site = harness({ allow: 'state.*', states, ...options });
  const read = async () => JSON.parse((await site.call('state_read', { name: 'filters' })).result);
  return { ...site, read, write: (value) => site.call('state_write', { name: 'filters', value }) };
}

for (const [name, createStore] of Object.entries(STORES)) {
  describe(name, () => {
    test('is read fresh, with its schema', async () => {
      const store = createStore();
      const { read } = share(store);
      assert.deepEqual((await read()).value, RED);
      store.set(BLUE);
      const { value, schema } = await read();
      assert.deepEqual(value, BLUE);
      assert.deepEqual(schema.properties.colour.enum, ['red', 'blue']);
    });

    test('is written only through the schema', async () => {
      const { read, write } = share(createStore());
      const refused = await write({ ...BLUE, colour: 'green' });
      assert.equal(refused.error, 'invalid_arguments');
      assert.match(refused.result, /colour/);
      assert.equal((await write(undefined)).error, 'invalid_arguments');
      assert.deepEqual((await read()).value, RED);
      await write({ ...BLUE, admin: true });
      assert.deepEqual((await read()).value, BLUE);
    });

    test('is restored by Undo, unless it has changed since', async () => {
      const store = createStore();
      const { agent, write } = share(store);
      const { callId } = await write(BLUE);
      store.set({ ...BLUE, sizes: [9] });
      assert.equal(await agent.undo(callId), false);
      assert.deepEqual(store.get().sizes, [9]);
      store.set({ sizes: [2, 3], colour: 'blue' });
      assert.equal(await agent.undo(callId), true);
      assert.deepEqual([store.get().colour, store.get().sizes], ['red', [1]]);
    });
  });
}

test('the model is shown every state, and can write only those with set()', async () => {
  const { agent, call, offered } = share({ get: () => RED });
  assert.deepEqual(
    (await offered()).map(({ name }) => name),
    ['state_read'],
  );
  agent.addState({ name: 'page', description: 'The page number', schema: { type: 'integer' }, ...variable(1) });
  const [read, write] = await offered();
  assert.match(read.description, /filters: The search filters\n- page: The page number/);
  assert.deepEqual(write.parameters.properties.value, { type: 'integer', title: 'page' });
  assert.equal((await call('state_write', { name: 'filters', value: BLUE })).error, 'invalid_arguments');
  assert.equal((await call('state_write', { name: 'page', value: 1.5 })).error, 'invalid_arguments');
  assert.equal((await call('state_read', 'null')).error, 'invalid_arguments');
});

test('a recursive schema leaves no dangling reference in the request', async () => {
  const tree = { type: 'array', items: { $ref: '#' } };
  const { offered, write } = share({ schema: tree, ...variable([]) });
  assert.doesNotMatch(JSON.stringify(await offered()), /\$ref/);
  assert.equal((await write([[[]]])).error, undefined);
  assert.equal((await write([[1]])).error, 'invalid_arguments');
});

test('an approval says what would be set', async () => {
  const { denyAll, write } = share(variable(RED), { allow: '', ask: 'state.write' });
  const asked = denyAll();
  await write(BLUE);
  assert.equal(asked[0].summary, 'Set filters to {"colour":"blue","sizes":[2,3]}');
});

test('a write that the store ignores is reported, and reveals nothing without state.read', async () => {
  const stubborn = { get: () => RED, set() {} };
  assert.match((await share(stubborn).write(BLUE)).result, /differs.*red/);
  assert.doesNotMatch((await share(stubborn, { allow: 'state.write' }).write(BLUE)).result, /red|is set/);
});

test('a transform runs once for a write and not for its Undo', async () => {
  const cents = variable(500);
  const { agent, write } = share({
    ...cents,
    schema: z.pipe(
      z.number(),
      z.transform((euros) => euros * 100),
    ),
  });
  const { callId } = await write(2);
  assert.equal(cents.get(), 200);
  await agent.undo(callId);
  assert.equal(cents.get(), 500);
});

test('a Set is readable, but Undo will not put an array in its place', async () => {
  const tags = variable(new Set(['a']));
  const { agent, read, write } = share({
    ...tags,
    schema: z.pipe(
      z.array(z.string()),
      z.transform((all) => new Set(all)),
    ),
  });
  assert.deepEqual((await read()).value, ['a']);
  assert.equal(await agent.undo((await write(['b'])).callId), false);
  assert.deepEqual(tags.get(), new Set(['b']));
});

test('Undo writes nothing that the schema refuses', async () => {
  const store = variable('not filters');
  const { agent, write } = share(store);
  assert.equal(await agent.undo((await write(BLUE)).callId), false);
  assert.deepEqual(store.get(), BLUE);
});

test('a schema with no JSON form is named', async () => {
  await assert.rejects(stateTools([{ name: 'day', schema: z.date(), ...variable() }]), /State "day"/);
});
