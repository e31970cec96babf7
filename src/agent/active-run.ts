import type { StructuredOutput } from './tools/structured-output.ts';
import type { Question, Fact, ResultFact } from './journal/entries.ts';
import type { Services } from './services.ts';
import type { Journal } from './journal/journal.ts';
import type { ModelRequest, Reply, RespondOptions } from './model.ts';
import { awaitsAnswer, openCalls, opensRun, type CallRecord } from './journal/run.ts';
import { runIdsOf, type RunIds } from './journal/run-ids.ts';
import { RUN_HEADER } from '../policy/wire.ts';
import type { LiveTurn } from './live-turn.ts';

const CONTEXT_TOKENS = 48_000;

/** What a tab holds in memory about an open run. All of it can be lost: the journal is enough to carry on. */
export class ActiveRun {
  readonly services: Services;
  readonly journal: Journal;
  /** The entry that opened the run. */
  id: number;
  readonly ids: RunIds;
  /** Calls on their way through the gate in this tab, by id. */
  readonly inFlight = new Map<string, Promise<void>>();
  /** Present when the run must end with structured output. */
  readonly output: Promise<StructuredOutput> | undefined;
  liveTurn: LiveTurn | undefined;
  /** What each running call has last reported, by its id. */
  progress: Record<string, unknown> = {};
  readonly #ended = new AbortController();
  readonly #openedAt: number;
  #rewrites: number | undefined;
  #moved = new AbortController();

  constructor(services: Services, journal: Journal, output: Promise<StructuredOutput> | undefined) {
    this.services = services;
    this.journal = journal;
    this.id = journal.run!.id;
    this.ids = runIdsOf(journal);
    this.#openedAt = journal.run!.entries[0]!.at;
    this.#rewrites = journal.thread.rewrites;
    this.output = output;
  }

  /** Aborts when the run is stopped or over. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  /** Names the endpoint and model, so that reasoning state returns only to where it came from. */
  get author(): string {
    const { endpoint = '', model } = this.services.options();
    return `${endpoint} ${typeof model === 'string' ? model : ''}`;
  }

  /** The estimated tokens of conversation that one request may hold. */
  get contextBudget(): number {
    return this.services.options().contextTokens ?? CONTEXT_TOKENS;
  }

  get isOpen(): boolean {
    const { run } = this.journal;
    return !this.signal.aborted && run?.id === this.id && !run.stop;
  }

  /** Aborts when another device's entries have been put before this run, which outdates a request under way. */
  get moved(): AbortSignal {
    return this.#moved.signal;
  }

  /** Finds the run again if its entries have new ids. */
  followMove(): void {
    const { thread, path } = this.journal;
    if (thread.rewrites === this.#rewrites) return;
    this.#rewrites = thread.rewrites;
    const id = path.findLast((entry) => opensRun(entry) && entry.at === this.#openedAt)?.id ?? -1;
    if (id === this.id) return;
    this.id = id;
    this.#moved.abort();
    this.#moved = new AbortController();
  }

  end(): void {
    this.#ended.abort();
  }

  /** Adds facts, provided that the run is still open, and this device's, and the condition holds at the moment of writing. */
  append(facts: Fact[], condition = (): boolean => true): Promise<boolean> {
    return this.journal.update(() =>
      this.isOpen && !this.journal.thread.elsewhere && condition() ? { facts } : undefined,
    );
  }

  /** Stores the call's `start`. Resolves to true for exactly one caller in any tab, who alone may execute it. */
  claim(callId: string, summary?: string): Promise<boolean> {
    return this.append([{ type: 'start', callId, summary }], () => {
      const record = this.openCall(callId);
      return !!record && !record.started;
    });
  }

  openCall(callId: string): CallRecord | undefined {
    return openCalls(this.journal.run).find(({ call }) => call.id === callId);
  }

  /** Stores what comes of a call, unless another tab has moved the call on meanwhile. */
  track(callId: string, outcome: Promise<ResultFact | Question | undefined>): void {
    const stored = outcome.then(async (fact) => {
      const wanted = (): boolean => {
        const record = this.openCall(callId);
        return !!record && (fact?.type === 'result' || !(record.started || awaitsAnswer(record)));
      };
      if (fact) await this.append([fact], wanted);
      this.inFlight.delete(callId);
    });
    // The driver reports a failure. If the run has ended nobody awaits this, and it must not go unhandled.
    stored.catch(() => {});
    this.inFlight.set(callId, stored);
  }

  showLiveTurn(turn: LiveTurn): void {
    this.liveTurn = turn;
    this.services.tabs.tell({ type: 'live-turn', threadId: this.journal.thread.id, turn });
    this.services.notify();
  }

  showProgress(callId: string, value: unknown): void {
    this.progress = { ...this.progress, [callId]: value };
    this.services.notify();
  }

  /** Every request to the model goes through here, and so through the site's hook. */
  async ask(built: ModelRequest, options: RespondOptions): Promise<Reply> {
    const { services, ids } = this;
    const { model, hooks } = services.options();
    let request = typeof model === 'string' && model ? { model, ...built } : built;
    if (hooks?.beforeRequest) {
      // A copy, so that a hook which changes it in place cannot reach the journal or a tool's schema.
      request = structuredClone(request);
      request = (await hooks.beforeRequest(request, { ...ids })) ?? request;
    }
    const { traceparent, ...names } = ids;
    // Another server's CORS rules may refuse headers that it does not know.
    const headers = (await services.access()).endpointTakesRunIds
      ? { ...options.headers, traceparent, [RUN_HEADER]: String(new URLSearchParams(names)) }
      : options.headers;
    options.signal.throwIfAborted();
    services.emit('request', { ...ids, request });
    const startedAt = performance.now();
    let firstTokenMs: number | undefined;
    const onProgress = (reply: Reply): void => {
      firstTokenMs ??= performance.now() - startedAt;
      if (!options.signal.aborted) options.onProgress(reply);
    };
    const reply = await services.model().respond(request, { ...options, headers, onProgress });
    services.emit('response', {
      ...ids,
      usage: reply.usage,
      durationMs: performance.now() - startedAt,
      firstTokenMs,
    });
    return reply;
  }
}
