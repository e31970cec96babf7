import type { ApprovalFact, Message, RunError, RunStatus, UndoFact } from '../journal/entries.ts';
import type { Reply } from '../model.ts';
import type { StorageProblem } from '../store.ts';
import type { ErrorCode, JsonSchema } from '../tools/tool.ts';

/** The turn that is streaming. It lives in memory only. */
export interface Draft {
  /** The entry that it will follow. */
  parent: number | null;
  text: string;
  reasoning: string;
  calls: { id: string; name: string; arguments: string; running: boolean }[];
  /** When a failed request will be sent again. */
  retryAt?: number;
}

export interface CallView {
  id: string;
  name: string;
  /** JSON text, with the visitor's edits. Partial while streaming, and possibly malformed. */
  arguments: string;
  status: 'streaming' | 'waiting' | 'approval' | 'running' | 'done' | 'error';
  /** For people, where the tool describes its calls. */
  summary?: string;
  approval?: {
    reason: ApprovalFact['reason'];
    description: string;
    parameters: JsonSchema;
    /** Whether "always allow" may be offered. */
    canRemember: boolean;
  };
  result?: string;
  error?: { code: ErrorCode; message: string };
  durationMs?: number;
  undo?: { state: 'available' | UndoFact['state']; message?: string };
}

/** The alternatives at a fork. Pass one of `ids` to `switchBranch`. */
export interface Branches {
  ids: number[];
  index: number;
}

interface ItemBase {
  /** Unique across threads, and the same for a turn while it streams and once it is stored. */
  key: string;
  /** Absent while a turn streams. */
  entryId?: number;
  branches?: Branches;
}

export interface UserItem extends ItemBase, Message {
  type: 'user';
}

export interface TurnItem extends ItemBase {
  type: 'turn';
  text: string;
  reasoning: string;
  calls: CallView[];
  streaming: boolean;
  cutOff?: Reply['cutOff'];
  retryAt?: number;
}

/** A run that ended other than with an answer. `resume()` retries or continues the last one. */
export interface StopItem extends ItemBase {
  type: 'stop';
  status: Exclude<RunStatus, 'done'>;
  error?: RunError;
  partialText?: string;
}

/** Immutable: an item keeps its identity until something in it changes. */
export type Item = UserItem | TurnItem | StopItem;

/** Everything that an interface shows, as an immutable snapshot. */
export interface View {
  threadId: string;
  /** `interrupted` is a run left unfinished long ago, which waits for `resume()`. */
  status: 'loading' | 'idle' | 'running' | 'approval' | 'interrupted';
  /** The end of the branch in use. `loadEarlier()` extends it while `hasEarlier`. */
  items: readonly Item[];
  hasEarlier: boolean;
  queue: readonly Message[];
  /** The threads, this one or others, whose run in this tab waits for an approval. */
  waitingThreads: readonly string[];
  storageProblem?: StorageProblem;
}
