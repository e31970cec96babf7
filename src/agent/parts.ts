import type { AgentOptions, ThreadExport, Threads } from './api.ts';
import type { Model } from './model.ts';
import type { Records } from './journal/records.ts';
import type { RecordsListener, Store } from './store.ts';
import type { BuiltIns } from './tools/toolbox.ts';

/** What the agent needs and may not import. The entry point supplies it. */
export interface Parts {
  /** `latest` gives the options as they are later on. */
  openStore(options: AgentOptions, listener: RecordsListener, latest?: () => AgentOptions): Store;
  /** The named user who last opened their saved history in this tab, unless they have signed out. */
  lastUser?(): string | undefined;
  createModel(options: AgentOptions): Model;
  builtIns(threads: Pick<Threads, 'delete'>, records: Records): BuiltIns;
  loadTransfer(): Promise<{
    exportThreads(records: Records, id?: string): Promise<ThreadExport>;
    exportMarkdown(records: Records, id?: string): Promise<string>;
    importThreads(records: Records, data: unknown): Promise<string[]>;
  }>;
}
