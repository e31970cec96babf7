import { anySignal } from '../../common/abort.ts';
import { ignore } from '../../common/ignore.ts';
import { loadExtras } from '../load-extras.ts';
import { ActiveRun } from '../active-run.ts';
import type { RunResult } from '../api.ts';
import { drive } from './driver.ts';
import type { Services } from '../services.ts';
import type { Journal } from '../journal/journal.ts';
import { awaitsAnswer, opensRun, readRun, openCalls } from '../journal/run.ts';
import { noteSetup } from './site-setup.ts';
import { messageOf } from '../../common/error-message.ts';
import type { Schema } from '../tools/tool.ts';

/** A run left alone for longer than this waits to be continued, rather than act by surprise. */
const STALE_MS = 5 * 60_000;

/** Keeps a thread's open run going: drives it when this tab may, and follows it until then. */
export class Supervisor {
  active: ActiveRun | undefined;
  /** How the latest run that this tab saw open ends. */
  result: Promise<RunResult> = Promise.resolve({ status: 'done', text: '' });
  /** The site's own schema for the run about to open, which has types and refinements that JSON Schema lacks. */
  output: Schema | undefined;
  /** Settles once this tab has let go of every run. */
  idle: Promise<unknown> = Promise.resolve();
  readonly #services: Services;
  readonly #journal: Journal;
  readonly #closed = new AbortController();
  #wake: (() => void)[] = [];
  #finish: (error?: unknown) => void = () => {};
  #resumedAt = 0;

  constructor(services: Services, journal: Journal) {
    this.#services = services;
    this.#journal = journal;
  }

  /** Call after every change to the journal. `began` says that this tab made the change. */
  sync(began: boolean): void {
    const { run } = this.#journal;
    this.active?.followMove();
    if (this.active && (run?.id !== this.active.id || run.stop)) this.#finish();
    if (!this.active && run && !run.stop && !this.#isStale() && !this.closed) this.#start(began);
    for (const wake of this.#wake.splice(0)) wake();
  }

  /** The visitor has asked for a stale run to go on. */
  resume(): void {
    this.#resumedAt = Date.now();
    this.sync(true);
  }

  get closed(): boolean {
    return this.#closed.signal.aborted;
  }

  close(): void {
    this.#closed.abort();
  }

  #isStale(): boolean {
    const { run, path } = this.#journal;
    // Either way round, since the clock may have been set back.
    const isOld = (time = 0): boolean => Math.abs(Date.now() - time) > STALE_MS;
    return isOld(path.at(-1)?.at) && isOld(this.#resumedAt) && !openCalls(run).some(awaitsAnswer);
  }

  #start(began: boolean): void {
    const services = this.#services;
    const { outputSchema } = this.#journal.run!.settings;
    const schema = began ? this.output : undefined;
    const output = outputSchema && loadExtras().then(({ structuredOutput }) => structuredOutput(outputSchema, schema));
    // The driver reports a failed download, once it needs this.
    output?.catch(ignore);
    const active = (this.active = new ActiveRun(services, this.#journal, output));
    this.result = new Promise((resolve) => {
      this.#finish = (error) => {
        this.active = undefined;
        active.end();
        resolve(
          runResultOf(active, error).then((result) => {
            if (result.error) services.emit('error', { ...active.ids, ...result.error });
            services.emit('run-end', { ...active.ids, ...result });
            return result;
          }),
        );
        services.notify();
      };
    });
    const leave = (error?: unknown): void => {
      if (this.active === active && (error || !active.signal.aborted)) this.#finish(error);
    };
    this.idle = Promise.all([this.idle, this.#keepDriving(active, began).then(leave, leave)]).then(() => {});
    services.emit('run-start', { ...active.ids });
    services.notify();
  }

  async #keepDriving(active: ActiveRun, began: boolean): Promise<void> {
    const services = this.#services;
    const journal = this.#journal;
    const signal = anySignal([active.signal, this.#closed.signal]);
    const nextChange = (): Promise<void> => new Promise((wake) => this.#wake.push(wake));
    let stale = false;
    while (!signal.aborted && !stale) {
      await services.tabs.drive(journal.thread.id, { signal, began }, async (held) => {
        if ((await services.records.mayResume?.(journal.thread.id)) === false) {
          services.tabs.tell({ type: 'thread', threadId: journal.thread.id });
          return journal.refresh();
        }
        if (!began) await journal.refresh();
        // Much time may have passed in the page cache, or waiting for another tab.
        if ((stale = this.#isStale())) return;
        if (!began) {
          const { awaitSetup, reviewApprovals } = await loadExtras();
          await awaitSetup(services, openCalls(journal.run));
          reviewApprovals(active, openCalls(journal.run), held);
        }
        noteSetup(services);
        await drive(active, anySignal([held, active.moved]), nextChange);
      });
      began = false;
    }
  }
}

async function runResultOf(
  { id, journal: { path }, output: structured }: ActiveRun,
  failure: unknown,
): Promise<RunResult> {
  const next = path.findIndex((entry) => entry.id > id && opensRun(entry));
  const run = readRun(next < 0 ? path : path.slice(0, next));
  try {
    if (failure) throw failure;
    if (run?.id !== id || !run.stop) return { status: 'stopped', text: '' };
    const { status, error, partialText } = run.stop;
    const text = partialText ?? run.steps.at(-1)?.turn.text ?? '';
    const output = status === 'done' ? await (await structured)?.read(run) : undefined;
    const cutOff = status === 'done' && run.steps.at(-1)?.turn.cutOff;
    return {
      status,
      text,
      ...(cutOff && { cutOff }),
      ...(output !== undefined && { output }),
      ...(error && { error }),
    };
  } catch (error) {
    return { status: 'error', text: '', error: { code: 'internal', message: messageOf(error) } };
  }
}
