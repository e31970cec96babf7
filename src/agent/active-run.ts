import type { Answer } from './tools/structured-output.ts';
import type { ApprovalFact, Fact, ResultFact } from './journal/entries.ts';
import type { Host } from './services.ts';
import type { Journal } from './journal/journal.ts';
import type { ModelRequest, Reply, RespondOptions } from './model.ts';
import { awaitsDecision, unansweredCalls, type CallRecord } from './journal/run.ts';
import type { Schema } from './tools/tool.ts';
import type { Inventory } from './tools/toolbox.ts';
import type { Draft } from './view/view.ts';

/** What a tab holds in memory about an open run. All of it can be lost: the journal is enough to carry on. */
export class ActiveRun {
  readonly host: Host;
  readonly journal: Journal;
  readonly id: number;
  /** Calls on their way through the gate in this tab, by id. */
  readonly inFlight = new Map<string, Promise<void>>();
  /** Present when the run owes a structured answer. */
  readonly answer: Promise<Answer> | undefined;
  draft: Draft | undefined;
  readonly #ended = new AbortController();

  constructor(host: Host, journal: Journal, output: Schema | undefined) {
    this.host = host;
    this.journal = journal;
    this.id = journal.run!.id;
    const { outputSchema } = journal.run!.settings;
    if (outputSchema)
      this.answer = import('./tools/structured-output.ts').then((m) => m.createAnswer(outputSchema, output));
  }

  /** Aborts when the run is stopped or over. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  /** Names the endpoint and model, so that reasoning state returns only to where it came from. */
  get author(): string {
    const { endpoint = '', model } = this.host.options();
    return `${endpoint} ${typeof model === 'string' ? model : ''}`;
  }

  get isOpen(): boolean {
    const { run } = this.journal;
    return !this.signal.aborted && run?.id === this.id && !run.stop;
  }

  end(): void {
    this.#ended.abort();
  }

  async inventory(): Promise<Inventory> {
    const inventory = await this.host.toolbox.inventory(await this.host.allowlist.access(), this.journal.path);
    const answer = await this.answer;
    return answer ? { ...inventory, own: [...inventory.own, answer.tool] } : inventory;
  }

  /** Adds facts, provided that the run is still open and the condition holds at the moment of writing. */
  append(facts: Fact[], condition = (): boolean => true): Promise<boolean> {
    return this.journal.update(() => (this.isOpen && condition() ? { facts } : undefined));
  }

  /** Resolves to true for exactly one caller, in any tab. */
  claim(callId: string): Promise<boolean> {
    return this.append([{ type: 'start', callId }], () => {
      const record = this.openCall(callId);
      return !!record && !record.started;
    });
  }

  openCall(callId: string): CallRecord | undefined {
    return unansweredCalls(this.journal.run).find(({ call }) => call.id === callId);
  }

  /** Stores what comes of a call, unless it has been answered meanwhile. */
  track(callId: string, outcome: Promise<ResultFact | ApprovalFact | undefined>): void {
    const stored = outcome.then(async (fact) => {
      const wanted = (): boolean => {
        const record = this.openCall(callId);
        return !!record && (fact?.type === 'result' || !(record.started || awaitsDecision(record)));
      };
      if (fact) await this.append([fact], wanted);
      this.inFlight.delete(callId);
    });
    // The driver awaits it and reports a failure, unless the run has ended first.
    stored.catch(() => {});
    this.inFlight.set(callId, stored);
  }

  showDraft(draft: Draft): void {
    this.draft = draft;
    this.host.store.shareDraft(this.journal.thread.id, draft);
    this.host.notify();
  }

  /** Every request to the model goes through here, and so through the site's hook. */
  async ask(draft: ModelRequest, options: RespondOptions): Promise<Reply> {
    const { host } = this;
    const threadId = this.journal.thread.id;
    const { model, hooks } = host.options();
    let request = typeof model === 'string' && model ? { model, ...draft } : draft;
    if (hooks?.beforeRequest) {
      // A copy, so that a hook which changes it in place cannot reach the journal or a tool's schema.
      request = structuredClone(request);
      request = (await hooks.beforeRequest(request)) ?? request;
    }
    options.signal.throwIfAborted();
    host.emit('request', { threadId, request });
    const startedAt = performance.now();
    let firstTokenMs: number | undefined;
    const onProgress = (reply: Reply): void => {
      firstTokenMs ??= performance.now() - startedAt;
      if (!options.signal.aborted) options.onProgress(reply);
    };
    const reply = await host.model().respond(request, { ...options, onProgress });
    host.emit('response', { threadId, usage: reply.usage, durationMs: performance.now() - startedAt, firstTokenMs });
    return reply;
  }
}
