import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { ModelError } from '../../src/agent/model.ts';
import { inPieces, serve } from './server.ts';

const FOLDER = new URL('../../../shared/streams/chat/', import.meta.url);
const read = (name) => readFileSync(new URL(name, FOLDER), 'utf8');

test('recordings of real providers', { skip: !existsSync(FOLDER) && '../shared/streams is missing' }, async (t) => {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith('.sse'));
  assert.ok(names.length);
  for (const name of names) {
    await t.test(name, async (t) => {
      const body = read(name);
      const expected = JSON.parse(read(name.replace('.sse', '.expected.json')));
      const sizes = fc.sample(fc.integer({ min: 1, max: 400 }), { seed: 1, numRuns: 97 });
      let piece = 0;
      const nextSize = () => sizes[piece++ % sizes.length];
      const splits = [body, inPieces(body, nextSize), inPieces(`\uFEFF${body.replace(/\r?\n/g, '\r\n')}`, nextSize)];
      if (body.length < 1500) splits.push(inPieces(body, () => 1));
      for (const split of splits) {
        const { ask } = await serve(t, split);
        let reply;
        let error = false;
        try {
          reply = await ask({ onProgress: (partial) => (reply = partial) });
        } catch (thrown) {
          assert.ok(thrown instanceof ModelError && thrown.code === 'bad_request', thrown);
          error = true;
        }
        assert.ok(reply.calls.every((call) => call.complete));
        const toolCalls = reply.calls.map(({ id, name, arguments: text }) => ({
          id,
          name,
          arguments: JSON.parse(text),
        }));
        assert.deepEqual({ text: reply.text, reasoning: reply.reasoning, toolCalls, error }, expected);
      }
    });
  }
});
