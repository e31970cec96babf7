import type { Entry, Thread, ThreadData } from '../../agent/journal/entries.ts';
import type { Records, SearchHit } from '../../agent/journal/records.ts';
import { byRecency } from '../../history/by-recency.ts';
import { HistoryError } from '../../history/remote/history-error.ts';
import type { EntryPage } from '../../history/remote/remote-history.ts';
import { rankThreads } from '../../history/search/search.ts';
import { MAX_GRANTS, PAGE_BYTES } from '../limits.ts';
import { deleteThreads, type Database } from './database.ts';
import { tallyTerms } from './tally.ts';

const MAX_INTEGER = 2 ** 31 - 1;

/** One account's records in PostgreSQL. Every statement is confined to it. */
export class Account implements Omit<Records, 'entries'> {
  readonly #database: Database;
  readonly #id: string;

  constructor(database: Database, id: string) {
    this.#database = database;
    this.#id = id;
  }

  account(): string {
    return this.#id;
  }

  async threads(): Promise<Thread[]> {
    return (await this.#unexpired(null)).sort(byRecency);
  }

  async thread(id: string): Promise<Thread | undefined> {
    return (await this.#unexpired(id))[0];
  }

  /** Ends with the entry that fills the page, so that no request makes the process hold a whole account. */
  async entries(threadId: string, from: number, to: number): Promise<EntryPage> {
    const rows = await this.#query<{ body: string; next: number | null }>(
      `select body, next from (
        select id, body, lead(id) over by_id as next, sum(octet_length(body)) over by_id - octet_length(body) as start
        from agent_chat_entries
        where thread = (select key from agent_chat_threads where account = $1 and id = $2) and id >= $3 and id < $4
        window by_id as (order by id)
      ) as entry where start < $5 order by id`,
      threadId,
      ...[from, to].map((bound) => Math.min(Math.max(bound, 0), MAX_INTEGER)),
      PAGE_BYTES,
    );
    return { entries: rows.map(({ body }) => JSON.parse(body) as Entry), next: rows.at(-1)?.next ?? undefined };
  }

  write(thread: Thread, entries: Entry[]): Promise<boolean> {
    return this.#database.writer.write(this.#id, { thread, entries });
  }

  insert(threads: ThreadData[]): Promise<void> {
    return this.#database.writer.insert(this.#id, threads);
  }

  delete(id: string): Promise<void> {
    return deleteThreads(this.#database.sql, this.#id, id);
  }

  clear(): Promise<void> {
    return deleteThreads(this.#database.sql, this.#id, null);
  }

  search(query: string, limit: number): Promise<SearchHit[]> {
    return rankThreads(query, limit, {
      threads: () => this.threads(),
      entries: async (id, from, to) => (await this.entries(id, from, to)).entries,
      tally: (terms, threads) => tallyTerms(this.#database.sql, this.#id, terms, threads),
    });
  }

  async grants(): Promise<string[]> {
    const [row] = await this.#query<{ grants: string[] }>('select grants from agent_chat_accounts where id = $1');
    return row?.grants ?? [];
  }

  async setGrant(tool: string, granted: boolean): Promise<void> {
    if (!granted) {
      await this.#query('update agent_chat_accounts set grants = array_remove(grants, $2) where id = $1', tool);
      return;
    }
    const changed = await this.#query(
      `insert into agent_chat_accounts as account (id, grants) values ($1, array[$2::text])
      on conflict (id) do update set grants = array_remove(account.grants, $2) || $2::text
      where cardinality(array_remove(account.grants, $2)) < $3
      returning id`,
      tool,
      MAX_GRANTS,
    );
    if (!changed.length) throw new HistoryError('full', `An account may always allow ${MAX_GRANTS} tools at most.`);
  }

  async eraseAccount(): Promise<void> {
    await this.#query('delete from agent_chat_accounts where id = $1');
  }

  /** The thread that is named, or with `null` all. Those past their retention are deleted instead. */
  async #unexpired(id: string | null): Promise<Thread[]> {
    const rows = await this.#query<{ body: string }>(
      'select body from agent_chat_threads where account = $1 and ($2::text is null or id = $2)',
      id,
    );
    const threads = rows.map(({ body }) => JSON.parse(body) as Thread);
    const keptFrom = this.#database.keptFrom();
    const kept = threads.filter(({ updatedAt }) => updatedAt >= keptFrom);
    if (kept.length < threads.length) await deleteThreads(this.#database.sql, this.#id, id, keptFrom);
    return kept;
  }

  /** `$1` is the account. */
  #query<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return this.#database.sql.query(text, [this.#id, ...values]);
  }
}
