import type { Entry, ThreadData } from '../../agent/journal/entries.ts';
import { HistoryError } from '../../history/remote/history-error.ts';
import { searchableText } from '../../history/search/search-index.ts';
import { wordsOf } from '../../history/search/words.ts';
import type { HistoryLimits } from '../limits.ts';
import type { Sql } from './sql.ts';

/** With two, the next batch is gathered and sent while one waits for the disk. */
const BATCHES_AT_ONCE = 2;
const BATCH_WRITES = 100;
const BATCH_BYTES = 2 ** 20;
/** Charged for each entry beside its text, so that an account's limit bounds its rows too. */
const ROW_BYTES = 100;
const RAISED = 'P0001';

type Outcome = 'stored' | 'conflict' | 'gap' | 'bytes' | 'threads';

/** A row of `agent_chat_write`'s first argument. */
interface Change {
  account: string;
  id: string;
  baseRevision: number;
  revision: number;
  size: number;
  updatedAt: number;
  body: string;
  entryBytes: number;
  entries: string[];
  words: string[];
}

interface Waiting {
  change: Change;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** Stores threads. Writes that arrive while the database is busy share one statement, and so one flush to disk. */
export class Writer {
  readonly #sql: Sql;
  readonly #limits: HistoryLimits;
  readonly #waiting: Waiting[] = [];
  #batches = 0;

  constructor(sql: Sql, limits: HistoryLimits) {
    this.#sql = sql;
    this.#limits = limits;
  }

  async write(account: string, data: ThreadData): Promise<boolean> {
    const change = changeOf(account, data, data.thread.revision - 1);
    const outcome = await new Promise<Outcome>((resolve, reject) => {
      this.#waiting.push({ change, resolve, reject });
      if (this.#batches < BATCHES_AT_ONCE) void this.#drain();
    });
    if (outcome === 'stored' || outcome === 'conflict') return outcome === 'stored';
    throw this.#refusal(outcome);
  }

  async insert(account: string, threads: ThreadData[]): Promise<void> {
    const changes = threads.map((data) => changeOf(account, data, 0));
    await this.#apply(changes, true).catch((error: { code?: string; message: string }) => {
      throw error.code === RAISED ? this.#refusal(error.message as Exclude<Outcome, 'stored'>) : error;
    });
  }

  async #drain(): Promise<void> {
    this.#batches++;
    while (this.#waiting.length) {
      const batch = this.#nextBatch();
      const changes = batch.map(({ change }) => change);
      await this.#apply(changes, false).then(
        (outcomes) => batch.forEach(({ resolve }, index) => resolve(outcomes[index]!)),
        (error) => batch.forEach(({ reject }) => reject(error)),
      );
    }
    this.#batches--;
  }

  #nextBatch(): Waiting[] {
    let count = 0;
    for (let bytes = 0; count < Math.min(BATCH_WRITES, this.#waiting.length) && bytes < BATCH_BYTES; count++) {
      const { entryBytes, body } = this.#waiting[count]!.change;
      bytes += entryBytes + body.length;
    }
    const byAccount = ({ change: a }: Waiting, { change: b }: Waiting): number =>
      Number(a.account > b.account) - Number(a.account < b.account);
    return this.#waiting.splice(0, count).sort(byAccount);
  }

  async #apply(changes: Change[], allOrNothing: boolean): Promise<Outcome[]> {
    const { accountBytes, threads } = this.#limits;
    const [row] = await this.#sql.query<{ outcomes: Outcome[] }>(
      'select agent_chat_write($1::text::json, $2, $3, $4) as outcomes',
      [JSON.stringify(changes), accountBytes, threads, allOrNothing],
    );
    return row!.outcomes;
  }

  #refusal(outcome: Exclude<Outcome, 'stored'>): HistoryError {
    const { accountBytes, threads } = this.#limits;
    if (outcome === 'conflict') return new HistoryError('taken', 'There is already a thread with that id.');
    if (outcome === 'gap') return new HistoryError('bad_request', 'The entries do not follow those that are stored.');
    const limit = outcome === 'bytes' ? `${accountBytes} bytes` : `${threads} threads`;
    return new HistoryError('full', `An account's history holds ${limit} at most. Delete some threads.`);
  }
}

function changeOf(account: string, { thread, entries }: ThreadData, baseRevision: number): Change {
  const { id, revision, size } = thread;
  const bodies = entries.map((entry) => JSON.stringify(entry));
  return {
    account,
    id,
    baseRevision,
    revision,
    size,
    // A date in the future would escape retention.
    updatedAt: Math.min(thread.updatedAt, Date.now()),
    body: JSON.stringify(thread),
    entryBytes: bodies.reduce((sum, body) => sum + Buffer.byteLength(body) + ROW_BYTES, 0),
    entries: bodies,
    words: entries.map(wordList),
  };
}

/** Each word stands between spaces, so that a search can tell a whole word from its beginning. */
function wordList(entry: Entry): string {
  return ` ${[...wordsOf(searchableText(entry))].join(' ')} `;
}
