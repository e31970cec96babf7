import { mkdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadDriver, type Sql } from './sql.ts';

const LOCK_FILE = 'agent-chat.pid';

/** The folders that this process has open. */
const open = new Set<string>();

/** PGlite, which is PostgreSQL compiled to WebAssembly, with its files under `folder`. */
export async function openEmbedded(folder: string): Promise<Sql> {
  const { PGlite } = await loadDriver(
    '@electric-sql/pglite',
    () => import(/* webpackIgnore: true */ '@electric-sql/pglite'),
  );
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const root = await realpath(folder);
  const unlock = await lock(root);
  const database = await PGlite.create(join(root, 'pglite')).catch(async (error: unknown) => {
    await unlock();
    throw error;
  });
  return {
    query: async <Row>(text: string, values?: unknown[]) => (await database.query<Row>(text, values)).rows,
    script: async (text) => void (await database.exec(text)),
    close: () => database.close().finally(unlock),
  };
}

/** Two openings of one folder would overwrite each other's pages. Resolves to the function that frees it. */
async function lock(folder: string): Promise<() => Promise<void>> {
  const file = join(folder, LOCK_FILE);
  const noted = Number(await readFile(file, 'utf8').catch(() => ''));
  // A restarted container gives the same id to the next process.
  if (open.has(folder) || (noted && noted !== process.pid && isRunning(noted))) {
    throw new Error(
      `The history in ${folder} is in use by process ${noted || process.pid}, as ${LOCK_FILE} says. ` +
        'Several instances need a PostgreSQL server.',
    );
  }
  open.add(folder);
  await writeFile(file, String(process.pid));
  return async () => {
    await rm(file, { force: true });
    open.delete(folder);
  };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
