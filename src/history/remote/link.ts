import type { Records } from '../../agent/journal/records.ts';
import { deferRecords, type AccountProblem } from '../../agent/store.ts';
import { HistoryError, type HistoryErrorCode } from './history-error.ts';

const PROBLEMS: Partial<Record<HistoryErrorCode, AccountProblem>> = {
  unauthorized: 'signed_out',
  wrong_account: 'signed_out',
  rate_limited: 'rate_limited',
  too_large: 'full',
  full: 'full',
};

const QUICK_MS = 1000;

export function problemOf(error: unknown): AccountProblem {
  return (error instanceof HistoryError && PROBLEMS[error.code]) || 'unreachable';
}

/** Watches the calls to a server's records, and knows from them whether it can be used. */
export class Link {
  readonly server: Records;
  readonly #onChange: (error?: unknown) => void;
  /** Why the latest call failed, if any call would have. */
  #outage: AccountProblem | undefined;
  /** Why the latest write was refused by a server that answers. */
  #refusal: AccountProblem | undefined;

  constructor(records: Records, outage: AccountProblem | undefined, onChange: (error?: unknown) => void) {
    this.#outage = outage;
    this.#onChange = onChange;
    const methods = Object.entries(deferRecords(async () => records)).map(([name, method]) => [
      name,
      (...args: unknown[]) => this.#watch(name, () => method(...args)),
    ]);
    this.server = Object.fromEntries(methods);
  }

  get problem(): AccountProblem | undefined {
    return this.#outage ?? this.#refusal;
  }

  /** Nothing should wait for the server, until a call in the background has got through. */
  get isDown(): boolean {
    return !!this.#outage;
  }

  /** Nothing waits to be sent any more. */
  clearRefusal(): void {
    this.#set(this.#outage, undefined);
  }

  async #watch(method: string, call: () => Promise<unknown>): Promise<unknown> {
    try {
      // Any other call is safe to repeat: a write that did arrive is refused, and then known by its stamp.
      const result = await (this.isDown || method === 'insert' ? call() : twiceIfQuick(call));
      this.#set(undefined, this.#refusal);
      return result;
    } catch (error) {
      const problem = problemOf(error);
      const isAboutCall = problem === 'full' || ['bad_request', 'taken'].includes((error as HistoryError).code);
      if (isAboutCall) this.#set(undefined, method === 'write' ? problem : this.#refusal, error);
      else this.#set(problem, this.#refusal, error);
      throw error;
    }
  }

  #set(outage: AccountProblem | undefined, refusal: AccountProblem | undefined, error?: unknown): void {
    const before = this.problem;
    [this.#outage, this.#refusal] = [outage, refusal];
    if (this.problem !== before) this.#onChange(error);
  }
}

/** A quick failure is often one dead instance behind a load balancer, and the visitor need not hear of it. */
async function twiceIfQuick(call: () => Promise<unknown>): Promise<unknown> {
  const start = performance.now();
  try {
    return await call();
  } catch (error) {
    if (problemOf(error) !== 'unreachable' || performance.now() - start > QUICK_MS) throw error;
    return call();
  }
}
