import { whenAborted } from '../../src/common/abort.ts';
import { memoryRecords } from '../../src/history/memory/memory-records.ts';

/** One user's history, for tests in Node. Each store that it opens behaves like one of their tabs. */
export function createDevice() {
  const records = memoryRecords();
  const notes = new Map();
  const drivers = new Map();
  const listeners = new Map();

  const access = (map) => ({ get: (key) => map.get(key), set: (key, value) => void map.set(key, value) });

  function openStore() {
    const tabs = {
      notes: access(notes),
      privateNotes: access(new Map()),
      sharedNotes: access(notes),
      async drive(threadId, { signal }, work) {
        while (drivers.has(threadId) && !signal.aborted)
          await Promise.race([drivers.get(threadId), whenAborted(signal)]);
        if (signal.aborted) return;
        const working = Promise.resolve(signal)
          .then(work)
          .finally(() => drivers.delete(threadId));
        drivers.set(threadId, Promise.allSettled([working]));
        await working;
      },
      tell(news) {
        for (const [other, listener] of listeners) if (other !== tabs) queueMicrotask(() => listener(news));
      },
      subscribe: (listener) => void listeners.set(tabs, listener),
      signOut() {
        notes.clear();
        tabs.tell({ type: 'sign-out' });
      },
      close: () => void listeners.delete(tabs),
    };
    return { records, tabs };
  }

  return { records, openStore };
}

/** A store whose tab dies just before or just after its nth write: from then on nothing that it asks is answered. */
export function mortalStore(device, writesLeft, moment) {
  const { records, tabs } = device.openStore();
  let die;
  const mortal = {
    dead: false,
    death: new Promise((resolve) => (die = resolve)),
    kill() {
      mortal.dead = true;
      tabs.close();
      die();
    },
    records: {
      ...records,
      async write(thread, entries) {
        if (mortal.dead) return never;
        if (writesLeft-- > 0) return records.write(thread, entries);
        mortal.dead = true;
        if (moment === 'after') await records.write(thread, entries);
        mortal.kill();
        return never;
      },
    },
    tabs: {
      ...tabs,
      drive: (id, options, work) =>
        mortal.dead ? never : tabs.drive(id, options, (signal) => Promise.race([work(signal), mortal.death])),
    },
  };
  return mortal;
}

const never = new Promise(() => {});
