import type { LiveTurn } from '../live-turn.ts';
import type { Entry } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import { awaitsAnswer, dueCalls, opensRun, readSteps, type CallRecord } from '../journal/run.ts';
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

  #build(running: boolean): Item[] {
    const { path, thread, run } = this.#journal;
    const entries = path.filter(({ id }) => id >= this.#shownFrom!);
    const calls = new Map(readSteps(entries).map((step) => [step.turn.id, step.calls]));
    const due = new Set(running ? dueCalls(run).map(({ call }) => call.id) : []);
    const forks = new Map(thread.forks.flatMap((ids) => ids.map((id, index) => [id, { ids, index }])));
    const cache = new Map<string, { state: string; item: Item }>();
    let branches: Branches | undefined;
    for (const [index, entry] of entries.entries()) {
      // A branch can start at an entry that is not shown. Its first item then carries the switch.
      branches = forks.get(entry.id) ?? branches;
      const views = (calls.get(entry.id) ?? []).map((record) => callView(record, due.has(record.call.id)));
      const retried = entries[index + 1]?.type === 'continue' && !branches;
      const item = retried && entry.type === 'stop' ? undefined : itemOf(thread.id, entry, views, branches);
      if (!item) continue;
      const progress = views.map(({ status, undo, summary, arguments: text }) => [status, undo, summary, text.length]);
      const state = JSON.stringify([entry.id, entry.at, branches, progress]);
      const known = this.#cache.get(item.key);
      cache.set(item.key, known?.state === state && !views.some((view) => view.approval) ? known : { state, item });
      branches = undefined;
    }
    this.#cache = cache;
    return Array.from(cache.values(), ({ item }) => item);
  }
}

/** Where the run opens that lies a page before `end`. */
function pageStart(path: readonly Entry[], end: number): number | undefined {
  return (path.findLast((entry, index) => index <= end - PAGE_SIZE && opensRun(entry)) ?? path[0])?.id;
}

/** A turn is known by the entry that it follows, which is settled before it starts to stream. */
function turnKey(threadId: string, parent: number | null): string {
  return `${threadId}:after:${parent}`;
}

function itemOf(threadId: string, entry: Entry, calls: CallView[], branches: Branches | undefined): Item | undefined {
  const base = { key: `${threadId}:${entry.id}`, entryId: entry.id, branches };
  if (entry.type === 'user') return { ...base, type: 'user', text: entry.text, attachments: entry.attachments };
  if (entry.type === 'turn') {
    const { text, reasoning = '', cutOff, parent } = entry;
    return { ...base, key: turnKey(threadId, parent), type: 'turn', text, reasoning, calls, cutOff, streaming: false };
  }
  if (entry.type === 'stop' && entry.status !== 'done') {
    return { ...base, type: 'stop', status: entry.status, error: entry.error, partialText: entry.partialText };
  }
}

function liveItem(threadId: string, { parent, calls, ...liveTurn }: LiveTurn): Item {
  const views = calls.map(({ running, ...call }): CallView => ({ ...call, status: running ? 'running' : 'streaming' }));
  return { ...liveTurn, key: turnKey(threadId, parent), type: 'turn', calls: views, streaming: true };
}

function callView(record: CallRecord, due: boolean): CallView {
  const { call, question: approval, result, undo } = record;
  const view = {
    id: call.id,
    name: call.name,
    arguments: record.arguments,
    summary: result?.summary ?? approval?.summary,
  };
  if (result) {
    const { content, error, durationMs } = result;
    const undoView = result.undo && { state: undo?.state ?? ('available' as const), message: undo?.message };
    const ended = { ...view, durationMs, undo: undoView };
    return error
      ? { ...ended, status: 'error', error: { code: error, message: content } }
      : { ...ended, status: 'done', result: content };
  }
  if (!awaitsAnswer(record)) return { ...view, status: due ? 'running' : 'waiting' };
  const { reason, tool } = approval!;
  const { description, parameters } = tool;
  return {
    ...view,
    status: 'approval',
    approval: { reason, description, parameters, canRemember: reason === 'policy' },
  };
}
