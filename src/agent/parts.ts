import type { AgentOptions, ThreadExport, Threads } from './api.ts';
import type { Model } from './model.ts';
import type { Store } from './store.ts';
import type { BuiltIns } from './tools/toolbox.ts';

/** The parts that an agent is wired to. */
export interface Parts {
  openStore(options: AgentOptions): Store;
  createModel(options: AgentOptions): Model;
  builtIns(threads: Threads, store: Store): BuiltIns;
  loadTransfer(): Promise<{
    exportThreads(store: Store, id?: string): Promise<ThreadExport>;
    exportMarkdown(store: Store, id?: string): Promise<string>;
    importThreads(store: Store, data: unknown): Promise<string[]>;
  }>;
}
