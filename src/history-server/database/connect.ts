import { openEmbedded } from './embedded.ts';
import { loadDriver, type Sql } from './sql.ts';

const CONNECT_TIMEOUT_MS = 5000;
const QUERY_TIMEOUT_MS = 30_000;

/** Opens PostgreSQL at a URL, or the embedded database in a folder. */
export function connect(database: string): Promise<Sql> {
  return isUrl(database) ? openPool(database) : openEmbedded(database);
}

export function isUrl(database: string): boolean {
  return /^postgres(ql)?:\/\//i.test(database);
}

async function openPool(connectionString: string): Promise<Sql> {
  const { default: pg } = await loadDriver('pg', () => import(/* webpackIgnore: true */ 'pg'));
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    allowExitOnIdle: true,
  });
  // The pool drops an idle connection that breaks. Without a listener, its report of that would end the process.
  pool.on('error', () => {});
  return {
    query: async (text, values) => (await pool.query(text, values)).rows,
    script: async (text) => void (await pool.query(text)),
    close: () => pool.end(),
  };
}
