import type { HistoryLimits } from '../limits.ts';
import { connect } from './connect.ts';
import { migrate } from './migrations.ts';
import type { Sql } from './sql.ts';
import { Writer } from './writer.ts';

const DAY_MS = 86_400_000;

/** An open database with its tables up to date, which every account shares. */
export interface Database {
  sql: Sql;
  writer: Writer;
  /** A thread that was last updated before this time has expired, though it may not have been deleted yet. */
  keptFrom(): number;
}

export async function openDatabase(
  address: string,
  limits: HistoryLimits,
  retentionDays = Infinity,
): Promise<Database> {
  const sql = await connect(address);
  await migrate(sql).catch(async (error: unknown) => {
    await sql.close();
    throw error;
  });
  return { sql, writer: new Writer(sql, limits), keptFrom: () => Date.now() - retentionDays * DAY_MS };
}

/** Deletes an account's threads that were last updated before a time: the one named, or with `null` all. */
export async function deleteThreads(sql: Sql, account: string, id: string | null, before = Infinity): Promise<void> {
  await sql.query('select agent_chat_delete($1, $2, $3)', [account, id, before]);
}

export async function deleteExpired({ sql, keptFrom }: Database): Promise<void> {
  const before = keptFrom();
  const owners = await sql.query<{ account: string }>(
    'select distinct account from agent_chat_threads where updated_at < $1',
    [before],
  );
  for (const { account } of owners) await deleteThreads(sql, account, null, before);
}
