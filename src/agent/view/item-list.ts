import type { LiveTurn } from '../live-turn.ts';
import { effectsOf, tookEffect, type Effect } from '../journal/effects.ts';
import { callView, stillFailed } from './call-view.ts';
import type { Entry, Thread } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import { dueCalls, opensRun, readSteps, type CallRecord } from '../journal/run.ts';
import { runIdOf } from '../journal/run-ids.ts';
import type { Branches, CallView, Item, View } from './view.ts';

const PAGE_SIZE = 30;

/** Turns a journal into the items that an interface shows, keeping the identity of those that have not changed. */
export class ItemList {
  readonly #journal: Journal;
  /** The first entry shown. The journal often holds earlier ones, which it loaded for the model. */
  #shownFrom: number | undefined;
  #cache = new Map<string, { state: string; item: Item }>();
  #stored: { path?: readonly Entry[]; running?: boolean; items: Item[] } = { items: [] };
  #streaming: { liveTurn?: LiveTurn; stored?: Item[]; items: Item[] } = { items: [] };

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  read(running: boolean, liveTurn?: LiveTurn): Pick<View, 'items' | 'hasEarlier'> {
    const { path, thread, hasEarlier } = this.#journal;
    // After a change of branch, what was showing may be gone.
    if (!path.some(({ id }) => id === this.#shownFrom)) this.#shownFrom = pageStart(path, path.length);
    if (this.#stored.path !== path || this.#stored.running !== running)
      this.#stored = { path, running, items: this.#build(running) };

    let { items } = this.#stored;
    if (liveTurn?.parent === thread.head) {
      if (this.#streaming.liveTurn !== liveTurn || this.#streaming.stored !== items) {
        this.#streaming = { liveTurn, stored: items, items: [...items, liveItem(thread.id, liveTurn)] };
      }
      items = this.#streaming.items;
    }
    return { items, hasEarlier: hasEarlier || path[0]?.id !== this.#shownFrom };
  }

  async loadEarlier(): Promise<void> {
    const position = (): number => this.#journal.path.findIndex(({ id }) => id === this.#shownFrom);
    await this.#journal.extend(() => position() >= PAGE_SIZE);
    this.#shownFrom = pageStart(this.#journal.path, position());
    this.#stored.path = undefined;
  }

  /** Shows the branch from an entry on, which must be loaded. */
  showFrom(entryId: number): void {
    const { path } = this.#journal;
    const start = pageStart(path, path.findIndex(({ id }) => id === entryId) + PAGE_SIZE / 2);
    this.#shownFrom = Math.min(start ?? 0, this.#shownFrom ?? Infinity);
    this.#stored.path = undefined;
  }

  #build(running: boolean): Item[] {
    const { path, thread, run } = this.#journal;
    const entries = path.filter(({ id }) => id >= this.#shownFrom!);
    const calls = new Map(readSteps(entries).map((step) => [step.turn.id, step.calls]));
    const effects = new Map(effectsOf(this.#journal).map((effect) => [effect.call.id, effect]));
    const due = new Set(running ? dueCalls(run).map(({ call }) => call.id) : []);
    const viewOf = (record: CallRecord): CallView =>
      callView(effects.get(record.call.id) ?? record, due.has(record.call.id));
    const forks = new Map(thread.forks.flatMap((ids) => ids.map((id, index) => [id, { ids, index }])));
    const forkedEffects = effectsByFork(this.#journal);
    const cache = new Map<string, { state: string; item: Item }>();
    // A branch can start at an entry that is not shown. The next item then carries the switch, and the other's writes.
    let branches: Branches | undefined;
    let otherBranchCalls: CallView[] | undefined;
    let failedCalls: CallView[] = [];
    let runId: string | undefined;
    for (const [index, entry] of entries.entries()) {
      if (opensRun(entry)) runId = runIdOf(entry);
      if (entry.type === 'user' && !entry.queued) failedCalls = [];
      branches = forks.get(entry.id) ?? branches;
      const forked = forkedEffects.get(entry.parent);
      if (forked) otherBranchCalls = [...(otherBranchCalls ?? []), ...forked.map(viewOf)];
      if (entry.type === 'stop' && entries.slice(index + 1).find(opensRun)?.type === 'continue') continue;
      const views = (calls.get(entry.id) ?? []).map(viewOf);
      const item = itemOf(thread, entry, views, { runId, branches, ...(otherBranchCalls && { otherBranchCalls }) });
      if (!item) continue;
      failedCalls = views.reduce(stillFailed, failedCalls);
      if (item.type === 'turn' && !views.length && failedCalls.length) item.failedCalls = failedCalls;
      const progress = [...views, ...(otherBranchCalls ?? [])].map((view) => [
        view.status,
        view.undo,
        view.summary,
        view.arguments.length,
      ]);
      const state = JSON.stringify([entry.id, entry.at, branches, thread.ratings?.[entry.id], progress]);
      const known = this.#cache.get(item.key);
      cache.set(item.key, known?.state === state && !views.some((view) => view.approval) ? known : { state, item });
      branches = otherBranchCalls = undefined;
    }
    this.#cache = cache;
    return Array.from(cache.values(), ({ item }) => item);
  }
}

/** The other branches' writes, by the last entry that each branch shares with the path. */
function effectsByFork(journal: Journal): Map<number | null, Effect[]> {
  const forkOf = new Map<number | null, number | null>();
  for (const { id, parent } of journal.offPath) forkOf.set(id, forkOf.has(parent) ? forkOf.get(parent)! : parent);
  const byFork = new Map<number | null, Effect[]>();
  for (const effect of effectsOf(journal)) {
    const fork = forkOf.get(effect.turnId);
    if (fork !== undefined && tookEffect(effect) && !byFork.get(fork)?.push(effect)) byFork.set(fork, [effect]);
  }
  return byFork;
}

/** Where the run opens that lies a page before `end`. */
function pageStart(path: readonly Entry[], end: number): number | undefined {
  return (path.findLast((entry, index) => index <= end - PAGE_SIZE && opensRun(entry)) ?? path[0])?.id;
}

/** A turn is known by the entry that it follows, which is settled before it starts to stream. */
function turnKey(threadId: string, parent: number | null): string {
  return `${threadId}:after:${parent}`;
}

function itemOf(
  { id: threadId, ratings }: Thread,
  entry: Entry,
  calls: CallView[],
  place: Pick<Item, 'runId' | 'branches' | 'otherBranchCalls'>,
): Item | undefined {
  const base = { key: `${threadId}:${entry.id}`, entryId: entry.id, ...place };
  if (entry.type === 'user') return { ...base, type: 'user', text: entry.text, attachments: entry.attachments };
  if (entry.type === 'turn') {
    const { text, reasoning = '', cutOff, parent } = entry;
    const key = turnKey(threadId, parent);
    return {
      ...base,
      key,
      type: 'turn',
      text,
      reasoning,
      calls,
      cutOff,
      streaming: false,
      rating: ratings?.[entry.id],
    };
  }
  if (entry.type === 'stop' && entry.status !== 'done') {
    return { ...base, type: 'stop', status: entry.status, error: entry.error, partialText: entry.partialText };
  }
}

function liveItem(threadId: string, { parent, calls, ...liveTurn }: LiveTurn): Item {
  const views = calls.map(({ running, ...call }): CallView => ({ ...call, status: running ? 'running' : 'streaming' }));
  return { ...liveTurn, key: turnKey(threadId, parent), type: 'turn', calls: views, streaming: true };
}
