import type { Entry, Thread } from '../../agent/journal/entries.ts';
import { isAnswer, isQuestion } from '../../agent/journal/questions.ts';
import type { Records } from '../../agent/journal/records.ts';
import { opensRun } from '../../agent/journal/run.ts';
import { ModelError } from '../../agent/model.ts';
import type { AccountProblem } from '../../agent/store.ts';
import { pause } from '../../common/abort.ts';
import { messageOf } from '../../common/error-message.ts';
import { ignore } from '../../common/ignore.ts';
import { randomId } from '../../common/random-id.ts';
import type { Copies } from './copies.ts';
import { forServer, isClaim, latestOf, viewOf, type Copy, type SharedThread } from './copy.ts';
import { Link, problemOf } from './link.ts';
import { Mirror } from './mirror.ts';
import { Outbox } from './outbox.ts';
import { shareRefCount } from './ref-count.ts';
import { later, repeat } from './repeat.ts';
import { takeOver } from './take-over.ts';
import { Watchlist } from './watchlist.ts';

export interface Pace {
  /** How long a write in mid-run waits for the next, so that a claim rarely finds a request under way. */
  gatherMs: number;
  /** How often an open run is looked at, and whatever waits is sent again. */
  pollMs: number;
  /** How long a run's own device has to act on an answer that was given here. */
  takeOverMs: number;
  /** How long a claim is tried for, which lets a load balancer find another instance. */
  claimMs: number;
}

const PACE: Pace = { gatherMs: 250, pollMs: 1500, takeOverMs: 4000, claimMs: 3000 };
/** The copies that a device keeps, besides those with something to send. */
const KEPT_COPIES = 30;
/** A server that stays away for this many rounds is then tried in one round of every few. */
const EAGER_ROUNDS = 20;
const SLOW_ROUNDS = 5;

export interface SyncOptions {
  /** One account's records, which other devices write too. */
  server: Records;
  copies: Copies;
  /** This device's id. */
  self: string;
  /** Why the server is known not to answer, if it is. */
  problem?: AccountProblem;
  onProblem(problem: AccountProblem | undefined, cause?: unknown): void;
  /** Another device has changed a thread or, without an id, may have changed any. */
  onChanged(threadId?: string): void;
  pace?: Partial<Pace>;
}

export interface SyncedRecords extends Records {
  /** Sends whatever waits, or rejects with the reason why it cannot. */
  flush(): Promise<void>;
  /** The copies that have something to send. */
  waiting(): Promise<Copy[]>;
  /** Stops sending and watching in the background. */
  close(): void;
}

/**
 * A server's records, made as quick and as dependable as the device's own. A write is saved on the device and sent
 * behind the run's back. Only a claim waits for the server, whose compare-and-swap is what keeps a tool from running
 * on two devices.
 */
export function syncedRecords({ copies, self, onChanged, onProblem, ...options }: SyncOptions): SyncedRecords {
  const pace = { ...PACE, ...options.pace };
  const open = new AbortController();
  const link = new Link(options.server, options.problem, (cause) => {
    onProblem(link.problem, cause);
    if (!link.problem) flush().catch(ignore);
  });
  const { server } = link;
  const mirror = new Mirror(link, copies, self);
  const outbox = new Outbox({ server, copies, self, onMerged: onChanged });
  const watchlist = new Watchlist();
  const gathering = new Map<string, ReturnType<typeof setTimeout>>();
  /** Kept at hand, since the gate asks before each call that needs approval. */
  let grants = server.grants().catch((): string[] => []);
  let roundsDown = 0;

  function stopGathering(id: string): void {
    clearTimeout(gathering.get(id));
    gathering.delete(id);
  }

  function send(id: string): Promise<void> {
    stopGathering(id);
    return outbox.send(id);
  }

  /** At once if another device may be waiting for it. */
  function sendSoon(id: string, entries: Entry[]): void {
    if (link.isDown) return;
    const last = entries.at(-1);
    const isAtRest = !last || last.type === 'stop' || isQuestion(last);
    const sendNow = (): void => void send(id).catch(ignore);
    if (isAtRest) sendNow();
    else if (!gathering.has(id)) gathering.set(id, setTimeout(sendNow, pace.gatherMs));
  }

  async function waiting(): Promise<Copy[]> {
    return (await copies.all()).filter(({ unsent }) => unsent.length);
  }

  async function flush(): Promise<void> {
    // Every thread gets its try, though one may be refused each time.
    const outcomes = await Promise.allSettled((await waiting()).map(({ id }) => send(id)));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    link.clearRefusal();
  }

  /** Adds a write to the device's copy, unless another tab or device has written since the thread was read. */
  async function save(thread: Thread, entries: Entry[]): Promise<{ stamp: string; wasElsewhere: boolean } | undefined> {
    const { id, revision } = thread;
    const stamp = randomId();
    let before: SharedThread | undefined;
    let device: string | undefined;
    // A thread that has just moved here from the browser's own history has no copy yet.
    if (revision > 1 && !watchlist.has(id) && !(await copies.get(id))) await mirror.pull(id).catch(ignore);
    const isSaved = await copies.update(id, (copy) => {
      if ((copy?.revision ?? 0) !== revision - 1) return;
      before = copy && latestOf(copy);
      device = deviceAfter(before, thread, entries, self);
      const write = { stamp, thread: { ...thread, device, refCount: shareRefCount(before) }, entries };
      return { copy: { ...copy, id, revision, unsent: [...(copy?.unsent ?? []), write] } };
    });
    if (!isSaved) return;
    watchlist.see(id, thread, !!device);
    return { stamp, wasElsewhere: !!before?.device && before.device !== self };
  }

  async function confirmClaim(id: string, stamp: string): Promise<boolean> {
    stopGathering(id);
    for (const deadline = performance.now() + pace.claimMs; ; await pause(pace.claimMs / 10)) {
      try {
        return await outbox.confirm(id, stamp);
      } catch (error) {
        if (problemOf(error) === 'unreachable' && performance.now() < deadline) continue;
        await outbox.withdraw(id, stamp);
        throw unclaimed(error);
      }
    }
  }

  async function poll(isPrompted: boolean): Promise<void> {
    const wasDown = link.isDown;
    roundsDown = wasDown ? roundsDown + 1 : 0;
    if (!isPrompted && roundsDown > EAGER_ROUNDS && roundsDown % SLOW_ROUNDS) return;
    const { due, isFull } = watchlist.nextRound(isPrompted || wasDown);
    if (isFull) {
      await flush().catch(ignore);
      grants = Promise.resolve(await server.grants());
    }
    for (const id of due) {
      await mirror.pull(id);
      const copy = await copies.get(id);
      const thread = copy && viewOf(copy, self);
      if (!watchlist.isBehind(id, thread)) continue;
      watchlist.see(id, thread, hasOpenRun(copy));
      onChanged(id);
    }
    if (isPrompted || wasDown) onChanged();
  }

  async function dropOldCopies(): Promise<void> {
    const byAge = (await copies.all()).sort((a, b) => latestOf(b).updatedAt - latestOf(a).updatedAt);
    for (const { id } of byAge.slice(KEPT_COPIES)) {
      await copies.update(id, (copy) => (copy?.unsent.length || watchlist.has(id) ? undefined : {}));
    }
  }

  const dropCopy = (id: string): Promise<boolean> => copies.update(id, () => ({}));

  const records: SyncedRecords = {
    threads: () => mirror.threads(),
    async thread(id) {
      const thread = await mirror.thread(id);
      const copy = await copies.get(id);
      if (copy) shareRefCount(latestOf(copy));
      // The reader may be a tool, and not the conversation that shows the thread.
      if (watchlist.isBehind(id, thread)) onChanged(id);
      watchlist.see(id, thread, hasOpenRun(copy));
      return thread;
    },
    entries: (id, from, to) => mirror.entries(id, from, to),

    async write(thread, entries) {
      const { id } = thread;
      const saved = await save(thread, entries);
      if (!saved) return false;
      const { stamp, wasElsewhere } = saved;
      if (isClaim({ entries })) return confirmClaim(id, stamp);
      // Another device's run may have moved on since it was read, so a change to it is checked first, if it can be.
      if (wasElsewhere && !link.isDown) {
        if (!(await outbox.confirm(id, stamp).catch(() => true))) return false;
      } else {
        sendSoon(id, entries);
      }
      if (thread.elsewhere && entries.some(isAnswer)) later(() => carryOn(thread), pace.takeOverMs);
      return true;
    },
    insert: (threads) => server.insert(threads.map(forServer)),
    async delete(id) {
      await outbox.inTurn(id, () => server.delete(id).then(() => dropCopy(id)));
      // There may be room now for what was refused.
      if (link.problem) flush().catch(ignore);
    },
    async clear() {
      // A write that is under way must not arrive afterwards.
      await flush().catch(ignore);
      await server.clear();
      for (const { id } of await copies.all()) await dropCopy(id);
      link.clearRefusal();
    },
    async search(query, limit) {
      await flush().catch(ignore);
      return server.search(query, limit);
    },
    grants: () => grants,
    async setGrant(tool, granted) {
      await server.setGrant(tool, granted);
      grants = grants.then((tools) => [...tools.filter((other) => other !== tool), ...(granted ? [tool] : [])]);
    },
    flush,
    waiting,
    close: () => open.abort(),
  };

  async function carryOn({ id, head }: Thread): Promise<void> {
    if (open.signal.aborted || link.isDown) return;
    // If this fails the visitor is still offered to continue.
    if (await takeOver(records, id, head).catch(ignore)) onChanged(id);
  }

  flush().then(dropOldCopies).catch(ignore);
  repeat(poll, pace.pollMs, open.signal);
  return records;
}

function hasOpenRun(copy: Copy | undefined): boolean {
  return !!copy && !!latestOf(copy).device;
}

/** A run belongs to the device that opened it or took it over, until it is closed. */
function deviceAfter(
  before: SharedThread | undefined,
  thread: Thread,
  entries: Entry[],
  self: string,
): string | undefined {
  const bound = entries.findLast((entry) => entry.type === 'stop' || opensRun(entry));
  if (bound) return bound.type === 'stop' ? undefined : self;
  return before?.device && !thread.elsewhere ? self : before?.device;
}

/** This kind of error is no verdict on the call: it fails the run, which the visitor can retry. */
export function unclaimed(cause: unknown): ModelError {
  return new ModelError('network', `The action was not run, since it could not be saved first. ${messageOf(cause)}`);
}
