import type { Entry, Fact, Message, Thread, ThreadData } from '../../agent/journal/entries.ts';
import { effectsOf, type Effect } from '../../agent/journal/effects.ts';
import type { Journal } from '../../agent/journal/journal.ts';
import { closingFacts, opensRun, readRun } from '../../agent/journal/run.ts';
import { titleOf } from '../../agent/journal/title.ts';
import { append, pathOf } from '../thread-data.ts';
import type { SharedThread } from './copy.ts';

const STOPPED = { status: 'stopped' } as const;

/** One device's unsent changes to a thread, and what the server has made of the same thread meanwhile. */
export interface Divergence {
  /** The thread as both last knew it. */
  base: SharedThread;
  ours: { thread: SharedThread; entries: Entry[] };
  /** Loaded as far back as `base` ends. */
  theirs: Pick<Journal, 'path' | 'offPath'> & { thread: SharedThread };
}

/**
 * Gives the server's thread with our changes added, and the entries to add. What the server has never moves.
 *
 * Runs that we opened follow the server's. Our side of a run that both carried on becomes a branch, and the server's
 * stays in use: it holds every claim, so no call that was started elsewhere is ever open again.
 */
export function merge({ base, ours, theirs }: Divergence): ThreadData {
  const pick = <Key extends keyof SharedThread>(key: Key): SharedThread[Key] =>
    isSame(base[key], ours.thread[key]) ? theirs.thread[key] : ours.thread[key];
  const thread: SharedThread = {
    ...theirs.thread,
    title: pick('title'),
    updatedAt: Math.max(ours.thread.updatedAt, theirs.thread.updatedAt),
    queue: mergeQueues(base.queue, ours.thread.queue, theirs.thread.queue),
  };
  if (theirs.thread.size > base.size && ours.entries.length) return graft({ base, ours, theirs }, thread);

  // Only one side has added entries, so every id holds.
  const longer = theirs.thread.size > base.size ? theirs.thread : ours.entries.length ? ours.thread : undefined;
  const { size, forks } = longer ?? base;
  const merged: SharedThread = {
    ...thread,
    size,
    forks,
    head: longer ? longer.head : pick('head'),
    device: longer === theirs.thread ? longer.device : pick('device'),
    followUps: pick('followUps'),
    ratings: mergeRatings({ base, ours, theirs }, (id) => id),
  };
  return withoutStrandedMessages({ thread: merged, entries: ours.entries });
}

/**
 * For when the server's thread is not the one that we added to, as after a deletion. What the visitor has written since
 * goes on in whatever is there, and nothing that was deleted comes back.
 */
export function salvage({ base, ours, theirs }: Divergence): ThreadData | undefined {
  const start = ours.entries.findIndex(({ type }) => type === 'user');
  const written = start < 0 ? [] : ours.entries.slice(start);
  const queued = mergeQueues(base.queue, ours.thread.queue, []);
  const first = (written[0] as Message | undefined) ?? queued[0];
  if (!first) return;
  const closed = extend({ thread: theirs.thread, entries: [] }, closingFacts(theirs.path, STOPPED));
  const opened = written.map((entry, index) => (index ? entry : { ...entry, queued: undefined }));
  const added = renumber(opened, closed.thread, () => true);
  const { title, createdAt, size, head, forks, queue } = closed.thread;
  const own: SharedThread = {
    ...closed.thread,
    title: title || titleOf(first),
    createdAt: createdAt || Date.now(),
    updatedAt: ours.thread.updatedAt,
    size: size + added.entries.length,
    head: added.idOf(ours.thread.head) ?? added.entries.at(-1)?.id ?? head,
    forks: joinForks(forks, ours.thread.forks, added.idOf),
    queue: [...queue, ...queued],
  };
  const closing = closingOurs(own, added.entries);
  own.device = written.length && !closing.length ? ours.thread.device : undefined;
  return withoutStrandedMessages(extend({ thread: own, entries: [...closed.entries, ...added.entries] }, closing));
}

function graft({ base, ours, theirs }: Divergence, thread: SharedThread): ThreadData {
  const split = ours.entries.findIndex((entry) => opensRun(entry) || entry.type === 'undo');
  const shared = split < 0 ? ours.entries : ours.entries.slice(0, split);
  const later = ours.entries.slice(shared.length);
  const opensOwnRun = later.some(opensRun);

  const branch = renumber(sideBranch(shared, effectsOf(theirs)), thread, () => false, shared);
  let data: ThreadData = { thread: { ...thread, size: thread.size + branch.entries.length }, entries: branch.entries };
  const [fork] = branch.entries;
  const sibling = fork && [...theirs.path, ...theirs.offPath].find(({ parent }) => parent === fork.parent);
  const forks = sibling ? [[sibling.id, fork.id]] : [];

  // The visitor has stopped that run here, or has gone on to another.
  const wasStopped = shared.some((entry) => entry.type === 'stop' && entry.status === 'stopped');
  const closing = wasStopped || opensOwnRun ? closingFacts(theirs.path, STOPPED) : [];
  data = extend(data, closing);

  const end = shared.at(-1)?.id ?? base.head;
  const moved = renumber(later, data.thread, (parent) => parent === end, later, branch.idOf);
  const idOf = (id: number): number | undefined => (id < base.size ? id : (moved.idOf(id) ?? branch.idOf(id)));
  const merged: SharedThread = {
    ...data.thread,
    size: data.thread.size + moved.entries.length,
    head: moved.idOf(ours.thread.head) ?? moved.entries.at(-1)?.id ?? data.thread.head,
    forks: joinForks(
      joinForks(thread.forks, forks, (id) => id),
      ours.thread.forks,
      idOf,
    ),
    ratings: mergeRatings({ base, ours, theirs }, idOf),
  };
  const ownClosing = opensOwnRun ? closingOurs(merged, moved.entries) : [];
  if (opensOwnRun) merged.device = ownClosing.length ? undefined : ours.thread.device;
  else if (closing.length) merged.device = undefined;
  return withoutStrandedMessages(extend({ thread: merged, entries: [...data.entries, ...moved.entries] }, ownClosing));
}

/**
 * What is worth keeping of our side of a shared run: nothing, unless something was typed, streamed or done. A call that
 * the server saw started counts on every branch, so our guess at its outcome must not replace the real one.
 */
function sideBranch(entries: Entry[], effects: Effect[]): Entry[] {
  const started = new Map(effects.map((effect) => [effect.call.id, effect]));
  const ranHere = (entry: Entry): boolean =>
    entry.type === 'result' && started.has(entry.callId) && entry.durationMs !== undefined;
  const matters = (entry: Entry): boolean =>
    ['user', 'turn'].includes(entry.type) ||
    (entry.type === 'reply' && entry.value !== undefined) ||
    (entry.type === 'decision' && !!entry.reason) ||
    (entry.type === 'stop' && !!entry.partialText) ||
    ranHere(entry);
  if (!entries.some(matters)) return [];
  return entries.flatMap((entry): Entry[] => {
    const effect = 'callId' in entry && started.get(entry.callId);
    if (!effect || ranHere(entry)) return [entry];
    if (entry.type !== 'result') return [];
    const content = 'This call was started on another device, so it may have taken effect.';
    const { callId, id, parent, at } = entry;
    return [{ ...(effect.result ?? { type: 'result', callId, error: 'outcome_unknown', content }), id, parent, at }];
  });
}

/**
 * Gives entries the ids that follow a thread's. `lineage` also holds those that were left out, whose children go to
 * their parent. Summaries are left out here, since they name entries by id and are made again when needed.
 */
function renumber(
  kept: Entry[],
  { size, head }: Thread,
  goesToHead: (parent: number | null) => boolean,
  lineage = kept,
  earlier: (id: number) => number | undefined = () => undefined,
): { entries: Entry[]; idOf(id: number | null): number | undefined } {
  const wanted = new Map(kept.filter(({ type }) => type !== 'summary').map((entry) => [entry.id, entry]));
  const places = new Map<number | null, number | null>();
  const entries: Entry[] = [];
  for (const { id, parent: before } of lineage) {
    const outside = goesToHead(before) ? head : before === null ? null : (earlier(before) ?? before);
    const parent = places.has(before) ? places.get(before)! : outside;
    const entry = wanted.get(id);
    places.set(id, entry ? size + entries.length : parent);
    if (entry) entries.push({ ...withSecretsMoved(entry, places), id: size + entries.length, parent });
  }
  return { entries, idOf: (id) => places.get(id) ?? undefined };
}

function withSecretsMoved(entry: Entry, places: Map<number | null, number | null>): Entry {
  if (entry.type !== 'turn') return entry;
  const moved = structuredClone(entry);
  for (const { message } of moved.calls.flatMap(({ secrets = [] }) => secrets)) {
    if (message) message.entryId = places.get(message.entryId) ?? message.entryId;
  }
  return moved;
}

/** Closes our open run, whose calls were planned without the server's entries. A bare message is left to be answered. */
function closingOurs(thread: Thread, entries: Entry[]): Fact[] {
  const path = pathOf({ thread, entries });
  const run = readRun(path);
  return run?.entries[0]!.type === 'user' && !run.steps.length ? [] : closingFacts(path, STOPPED);
}

/** Messages that were queued for a run that has ended become one of their own, which the visitor can continue. */
function withoutStrandedMessages({ thread, entries }: { thread: SharedThread; entries: Entry[] }): ThreadData {
  if (thread.device || !thread.queue.length) return { thread, entries };
  const messages = thread.queue.map((message, index): Fact => ({ type: 'user', ...message, queued: index > 0 }));
  return extend({ thread: { ...thread, queue: [] }, entries }, [...messages, { type: 'stop', ...STOPPED }]);
}

function extend(data: ThreadData, facts: Fact[]): ThreadData {
  return append(data, facts, Date.now());
}

/** Adds groups of alternatives under their new ids. Groups that share an entry become one. */
function joinForks(forks: number[][], added: number[][], idOf: (id: number) => number | undefined): number[][] {
  return added.reduce((all, group) => {
    const ids = group.flatMap((id) => idOf(id) ?? []);
    const overlapping = all.filter((other) => other.some((id) => ids.includes(id)));
    const joined = [...new Set([...overlapping.flat(), ...ids])].sort((a, b) => a - b);
    return joined.length > 1 ? [...all.filter((other) => !overlapping.includes(other)), joined] : all;
  }, forks);
}

function mergeQueues(base: Message[], ours: Message[], theirs: Message[]): Message[] {
  const without = (messages: Message[], removed: Message[]): Message[] =>
    removed.reduce((left, { text }) => {
      const index = left.findIndex((message) => message.text === text);
      return index < 0 ? left : left.toSpliced(index, 1);
    }, messages);
  return [...without(theirs, without(base, ours)), ...without(ours, base)];
}

function mergeRatings({ base, ours, theirs }: Divergence, idOf: (id: number) => number | undefined): Thread['ratings'] {
  const ratings = { ...theirs.thread.ratings };
  for (const id of Object.keys({ ...base.ratings, ...ours.thread.ratings }).map(Number)) {
    const [rating, place] = [ours.thread.ratings?.[id], idOf(id)];
    if (rating === base.ratings?.[id] || place === undefined) continue;
    if (rating) ratings[place] = rating;
    else delete ratings[place];
  }
  return Object.keys(ratings).length ? ratings : undefined;
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
