import { HistoryError } from '../../history/remote/history-error.ts';

/** All that is asked of a driver, so that the same statements run on a server and on the embedded database. */
export interface Sql {
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
  /** Runs several statements as one transaction. */
  script(text: string): Promise<void>;
  close(): Promise<void>;
}

/** Drivers are optional peers, so a missing one is named with the command that installs it. */
export async function loadDriver<Driver>(name: string, load: () => Promise<Driver>): Promise<Driver> {
  try {
    return await load();
  } catch (cause) {
    if (!String((cause as { code?: string }).code).endsWith('MODULE_NOT_FOUND')) throw cause;
    throw new HistoryError('misconfigured', `This database needs the package "${name}". Run: npm install ${name}`, {
      cause,
    });
  }
}
