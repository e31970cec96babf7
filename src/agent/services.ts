import type { Access } from '../policy/access.ts';
import type { AgentEvents, AgentOptions } from './api.ts';
import type { Model } from './model.ts';
import type { Store } from './store.ts';
import type { Toolbox } from './tools/toolbox.ts';

/** What the loop, the gate and the prompt are given to work with. All of it belongs to one user. */
export interface Services extends Store {
  readonly toolbox: Toolbox;
  /** The secrets in each call's arguments, as JSON. They are never stored. */
  readonly secretsByCall: Map<string, string[]>;
  /** What the allowlist permits at this moment. */
  access(): Promise<Access>;
  /** Always the current ones: options can change in the middle of a run. */
  options(): AgentOptions;
  /** Resolves when the options next change. */
  nextOptions(): Promise<void>;
  model(): Model;
  /** Returns false if a listener cancelled the event. */
  emit<Name extends keyof AgentEvents>(name: Name, detail: AgentEvents[Name]): boolean;
  /** Tells the site's developer, once. */
  warn(message: string): void;
  /** A thread has been written or deleted in this tab, or without an id, anything in the history may have been. */
  changed(threadId?: string): void;
  /** Something that an interface shows has changed. */
  notify(): void;
  /** So may the list of threads, or the permissions. */
  notifyOfHistory(): void;
}
