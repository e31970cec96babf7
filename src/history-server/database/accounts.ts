import type { Entry, Thread } from '../../agent/journal/entries.ts';
import type { Records } from '../../agent/journal/records.ts';
import { byRecency } from '../../history/by-recency.ts';
import { HistoryError } from '../../history/remote/history-error.ts';
import { rankThreads } from '../../history/search/search.ts';
import { MAX_GRANTS, type HistoryLimits } from '../limits.ts';
import type { Sql } from './sql.ts';
import { tallyTerms } from './tally.ts';
import { Writer } from './writer.ts';

const DAY_MS = 86_400_000;
const MAX_INTEGER = 2 ** 31 - 1;

/** Every account's records, in PostgreSQL. Each statement is confined to one account. */
export class Accounts {
  readonly #sql: Sql;
  readonly #writer: Writer;
  readonly #retentionDays: number;

  constructor(sql: Sql, limits: HistoryLimits, retentionDays = Infinity) {
    this.#sql = sql;
    this.#writer = new Writer(sql, limits);
    this.#retentionDays = retentionDays;
  }

  recordsOf(account: string): Records {
    const sql = this.#sql;
    const records: Records = {
      threads: async () => (await this.#threads(account, null)).sort(byRecency),
      thread: async (id) => (await this.#threads(account, id))[0],
      entries: (id, from, to) =>
        this.#bodies<Entry>(
          `select body from agent_chat_entries
          where thread = (select key from agent_chat_threads where account = $1 and id = $2) and id >= $3 and id < $4
          order by id`,
          [account, id, ...[from, to].map((bound) => Math.min(Math.max(bound, 0), MAX_INTEGER))],
        ),
      write: (thread, entries) => this.#writer.write(account, { thread, entries }),
      insert: (threads) => this.#writer.insert(account, threads),
      delete: (id) => this.#delete(account, id),
      clear: () => this.#delete(account, null),
      search: (query, limit) =>
        rankThreads(query, limit, { ...records, tally: (terms, threads) => tallyTerms(sql, account, terms, threads) }),
      async grants() {
        const [row] = await sql.query<{ grants: string[] }>('select grants from agent_chat_accounts where id = $1', [
          account,
        ]);
        return row?.grants ?? [];
      },
      setGrant: (tool, granted) => (granted ? this.#grant(account, tool) : this.#revoke(account, tool)),
    };
    return records;
  }

  async erase(account: string): Promise<void> {
    await this.#sql.query('delete from agent_chat_accounts where id = $1', [account]);
  }

  async deleteExpired(): Promise<void> {
    const before = this.#keptFrom;
    const owners = await this.#sql.query<{ account: string }>(
      'select distinct account from agent_chat_threads where updated_at < $1',
      [before],
    );
    for (const { account } of owners) await this.#delete(account, null, before);
  }

  /** A thread that was last updated before this time has expired, though it may not have been deleted yet. */
  get #keptFrom(): number {
    return Date.now() - this.#retentionDays * DAY_MS;
  }

  /** The one named, or with `null` all. */
  async #threads(account: string, id: string | null): Promise<Thread[]> {
    const threads = await this.#bodies<Thread>(
      'select body from agent_chat_threads where account = $1 and ($2::text is null or id = $2)',
      [account, id],
    );
    const keptFrom = this.#keptFrom;
    const kept = threads.filter(({ updatedAt }) => updatedAt >= keptFrom);
    if (kept.length < threads.length) await this.#delete(account, id, keptFrom);
    return kept;
  }

  async #bodies<Value>(query: string, values: unknown[]): Promise<Value[]> {
    return (await this.#sql.query<{ body: string }>(query, values)).map(({ body }) => JSON.parse(body) as Value);
  }

  async #delete(account: string, id: string | null, before = Infinity): Promise<void> {
    await this.#sql.query('select agent_chat_delete($1, $2, $3)', [account, id, before]);
  }

  async #grant(account: string, tool: string): Promise<void> {
    const changed = await this.#sql.query(
      `insert into agent_chat_accounts as account (id, grants) values ($1, array[$2::text])
      on conflict (id) do update set grants = array_remove(account.grants, $2) || $2::text
      where cardinality(array_remove(account.grants, $2)) < $3
      returning id`,
      [account, tool, MAX_GRANTS],
    );
    if (!changed.length) throw new HistoryError('full', `An account may always allow ${MAX_GRANTS} tools at most.`);
  }

  async #revoke(account: string, tool: string): Promise<void> {
    await this.#sql.query('update agent_chat_accounts set grants = array_remove(grants, $2) where id = $1', [
      account,
      tool,
    ]);
  }
}
