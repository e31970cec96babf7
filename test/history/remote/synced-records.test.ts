import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { closing } from '../../../src/agent/loop/driver.ts';
import { Journal } from '../../../src/agent/journal/journal.ts';
import { openCalls, readRun } from '../../../src/agent/journal/run.ts';
import { memoryRecords } from '../../../src/history/memory/memory-records.ts';
import { memoryCopies } from '../../../src/history/remote/copies.ts';
import { syncedRecords } from '../../../src/history/remote/synced-records.ts';
import { pathOf } from '../../../src/history/thread-data.ts';
import { recordsConformance } from '../../../src/testing.ts';
import { turn, user } from '../support.ts';
import { wireTo } from './devices.ts';

/** Nothing happens by the clock. */
const STILL = { gatherMs: 0, pollMs: 1e9, takeOverMs: 1e9, claimMs: 0 };
const openOn = (server, self) =>
  syncedRecords({ server, self, copies: memoryCopies(), onProblem() {}, onChanged() {}, pace: STILL });

describe("a device's records of an account", () => {
  const devices = new Map();
  const open = (id) => devices.get(id) ?? devices.set(id, openOn(memoryRecords(), 'device')).get(id);
  for (const { name, run } of recordsConformance(open)) it(name, run);
});

/** What a device does next, by the state that it believes the thread to be in. `text` is never used twice. */
const ACTS = {
  say(journal, text) {
    const { facts = [], thread } = closing(journal, { status: 'stopped' }) ?? {};
    return { facts: [...facts, user(text)], thread };
  },
  queue: ({ run, thread }, text) =>
    run && !run.stop && !thread.elsewhere && { thread: { queue: [...thread.queue, { text }] } },
  edit: ({ run, path }, text) =>
    run?.stop && { replacing: path.findLast(({ type }) => type === 'user'), facts: [user(text)] },
  stop: (journal) => closing(journal, { status: 'stopped' }),
  takeOver: ({ run, thread }) => thread.elsewhere && !openCalls(run)[0]?.started && { thread: { elsewhere: false } },
  step({ run, thread }, text) {
    if (!run || run.stop || thread.elsewhere) return;
    const [open] = openCalls(run);
    const callId = open?.call.id;
    if (!open) return { facts: [turn(text, text)] };
    return {
      facts: [open.started ? { type: 'result', callId, content: text, durationMs: 1 } : { type: 'start', callId }],
    };
  },
};
const MOVES = [...Object.keys(ACTS), ...Array(6).fill('step'), 'cut', 'mend', 'lose', 'flush', 'flush', 'read', 'read'];

it('loses nothing and grants no claim twice, however three devices and their connections interleave', async () => {
  const moves = fc.array(fc.tuple(fc.nat(2), fc.constantFrom(...MOVES)), { maxLength: 70, size: 'max' });
  const property = fc.asyncProperty(moves, async (script) => {
    const server = memoryRecords();
    const devices = ['a', 'b', 'c'].map((name) => {
      const wire = wireTo(server);
      const records = openOn(wire.records, name);
      return { wire, records, journal: new Journal(records, 't', () => {}) };
    });
    const [said, claimed] = [[], []];
    for (const [index, [who, move]] of script.entries()) {
      const { wire, records, journal } = devices[who];
      if (move === 'cut' || move === 'mend' || move === 'lose') {
        Object.assign(wire, { isCut: move === 'cut', losesAnswers: move === 'lose' });
      } else if (move === 'flush') {
        await records.flush().catch(() => {});
      } else if (move === 'read') {
        await records.threads().catch(() => {});
        await journal.refresh();
      } else {
        let change;
        const text = `text ${index}`;
        const isStored = await journal
          .update(() => (change = ACTS[move](journal, text) || undefined))
          .catch((error) => assert.match(error.message, /could not be saved first/));
        const last = change?.facts?.at(-1);
        if (isStored && last?.type === 'start') claimed.push(last.callId);
        if (isStored && (move === 'queue' || last?.text)) said.push(text);
      }
    }
    for (const { wire, records } of devices) {
      Object.assign(wire, { isCut: false, losesAnswers: false });
      await records.flush();
    }

    assert.deepEqual(claimed, [...new Set(claimed)]);
    const thread = await server.thread('t');
    if (!thread) return assert.deepEqual(said, []);
    const entries = await server.entries('t', 0, Infinity);
    const texts = [...entries, ...thread.queue].map(({ text }) => text);
    for (const text of said) assert.ok(texts.includes(text), `"${text}" was lost.`);
    // A queued message may rightly stand on both sides of a run that two devices carried on.
    const wasQueued = (text) => script[text.split(' ')[1]][1] === 'queue';
    const stated = entries.flatMap(({ text }) => (text && !wasQueued(text) ? text : []));
    assert.deepEqual(stated, [...new Set(stated)]);
    assert.equal(entries.length, thread.size);
    for (const { id, parent } of entries) assert.ok(parent === null || parent < id);
    for (const ids of thread.forks) assert.equal(new Set(ids.map((id) => entries[id].parent)).size, 1);
    // No claimed call is open again, or is said to have changed nothing.
    const run = readRun(pathOf({ thread, entries }));
    assert.equal(!!thread.device, !run.stop);
    for (const { call, started } of openCalls(run)) assert.ok(started || !claimed.includes(call.id));
    for (const { type, callId, error } of entries)
      assert.ok(!(type === 'result' && error === 'stopped' && claimed.includes(callId)));
    for (const { records, journal } of devices) {
      await records.threads();
      await journal.refresh();
      const same = ({ id, type, text }) => [id, type, text];
      assert.deepEqual(journal.path.map(same), pathOf({ thread, entries }).slice(-journal.path.length).map(same));
      records.close();
    }
  });
  await fc.assert(property, { seed: 21, numRuns: Number(process.env.RUNS ?? 150) });
});
