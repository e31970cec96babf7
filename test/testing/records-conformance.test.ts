import assert from 'node:assert/strict';
import { it } from 'node:test';
import { memoryRecords } from '../../src/history/memory/memory-records.ts';
import { recordsConformance } from '../../src/testing.ts';

/** The names of the checks that fail for memory records with some methods replaced. */
async function failures(replace, keyOf = (user) => user) {
  const users = new Map();
  const open = (user) => {
    const sound = users.get(keyOf(user)) ?? users.set(keyOf(user), memoryRecords()).get(keyOf(user));
    return { ...sound, ...replace(sound) };
  };
  const failed = [];
  for (const { name, run } of recordsConformance(open)) {
    users.clear();
    await run().catch(() => failed.push(name));
  }
  return failed.join('\n');
}

it('passes sound records', async () => assert.equal(await failures(() => ({})), ''));

it('catches records that check a revision and write in two steps', async () => {
  const racy = (sound) => ({
    async write(thread, entries) {
      if (((await sound.thread(thread.id))?.revision ?? 0) !== thread.revision - 1) return false;
      await sound.write(thread, entries);
      return true;
    },
  });
  assert.equal(await failures(racy), 'takes exactly one of several writes of a revision');
});

it('catches records that drop fields, give null for no thread, or mix up users', async () => {
  const columns = (sound) => ({
    write: (thread, entries) => sound.write({ ...thread, fromALaterRelease: undefined }, entries),
  });
  assert.match(await failures(columns), /every field/);
  assert.match(await failures((sound) => ({ thread: async (id) => (await sound.thread(id)) ?? null })), /is empty/);
  assert.match(
    await failures(
      () => ({}),
      () => 'everybody',
    ),
    /keeps users apart/,
  );
});
