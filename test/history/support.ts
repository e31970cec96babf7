import { append } from '../../src/history/thread-data.ts';

export const user = (text) => ({ type: 'user', text });
export const turn = (text, ...callIds) => ({
  type: 'turn',
  text,
  calls: callIds.map((id) => ({ id, wireId: id, name: 'pay', arguments: '{}' })),
});

/** A thread of one branch. A string is a message, the visitor's and the model's by turns. */
export function threadOf(id, facts, details = {}) {
  const at = Date.now();
  const empty = { id, title: id, createdAt: at, updatedAt: at, revision: 1, size: 0, head: null, forks: [], queue: [] };
  const toFact = (fact, index) => (typeof fact === 'string' ? (index % 2 ? turn : user)(fact) : fact);
  return append({ thread: { ...empty, ...details }, entries: [] }, facts.map(toFact), at);
}

/** Adds facts to a thread, or makes it, as the loop would. */
export async function add(records, id, ...facts) {
  const before = (await records.thread(id)) ?? threadOf(id, [], { revision: 0 }).thread;
  const { thread, entries } = append({ thread: before, entries: [] }, facts, Date.now());
  return records.write({ ...thread, revision: before.revision + 1 }, entries);
}

export async function until(condition, timeoutMs = 15_000) {
  for (const end = Date.now() + timeoutMs; !(await condition());) {
    if (Date.now() > end) throw new Error(`Timed out waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export const failureOf = (promise) =>
  promise.then(
    () => 'It did not fail.',
    (error) => error.message,
  );
