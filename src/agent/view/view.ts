import type { JsonSchema } from '../../common/json.ts';
import type {
  ApprovalFact,
  ErrorCode,
  GuideStep,
  Message,
  Rating,
  RunError,
  RunStatus,
  UndoFact,
} from '../journal/entries.ts';
import type { Reply } from '../model.ts';
import type { AccountStatus, StorageProblem } from '../store.ts';

export interface CallView {
  id: string;
  name: string;
  /** JSON text, with the visitor's edits. Partial while streaming, and possibly malformed. */
  arguments: string;
  status: 'streaming' | 'waiting' | 'approval' | 'question' | 'running' | 'done' | 'error';
  /** For people, where the tool describes its calls. */
  summary?: string;
  approval?: Pick<ApprovalFact, 'reason' | 'target' | 'changes' | 'routine'> & {
    description: string;
    parameters: JsonSchema;
    /** Whether "always allow" may be offered. */
    canRemember: boolean;
  };
  /** While the status is `question`: what the answer must fit. */
  answerSchema?: JsonSchema;
  /** While the status is `question`: what the visitor is to do on the page, if this is a step of a guide. */
  step?: GuideStep;
  /** What the model was told. */
  result?: string;
  /** All that the tool returned, if it has a card. */
  data?: unknown;
  error?: { code: ErrorCode; message: string };
  /** A write that may or may not have taken effect. */
  uncertain?: boolean;
  durationMs?: number;
  /** The same on every branch. One that was `refused` can be tried again. */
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
  /** The run that it is part of. Absent while a turn streams. */
  runId?: string;
  branches?: Branches;
  /** The writes made on the other branches that fork here. They are as real as this branch's. */
  otherBranchCalls?: CallView[];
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
  rating?: Rating;
  /** On a reply: the calls of its run that failed or were declined, and were not made good. The reply may say otherwise. */
  failedCalls?: CallView[];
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
  /** `approval` is a run that waits for the visitor to answer anything. `interrupted` is a run left unfinished long ago, which waits for `resume()`. */
  status: 'loading' | 'idle' | 'running' | 'approval' | 'interrupted';
  /** The end of the branch in use. `loadEarlier()` extends it while `hasEarlier`. */
  items: readonly Item[];
  hasEarlier: boolean;
  queue: readonly Message[];
  /** The threads, this one or others, whose run waits for an answer or for `resume()`. */
  waitingThreads: readonly string[];
  /** A run is under way or waits for an answer, in this thread or another. */
  hasOpenRun: boolean;
  /** Changes whenever the list of threads or the permissions may have, in any tab. */
  historyVersion: number;
  /** What each running call has last passed to `progress`, by its id. */
  progress?: Readonly<Record<string, unknown>>;
  /** The visitor has approved this run's routine calls, so they do not ask. */
  runApproved?: boolean;
  /** What the visitor might say next. */
  followUps?: readonly string[];
  storageProblem?: StorageProblem;
  /** Present where history is kept on the site's server. */
  account?: AccountStatus;
  /** This thread's run is another device's. Unless it waits for an answer it is `interrupted` here, and `resume()` takes it over. */
  elsewhere?: boolean;
}

/** For an interface whose agent is still being downloaded. */
export const LOADING_VIEW: View = {
  threadId: '',
  status: 'loading',
  items: [],
  hasEarlier: false,
  queue: [],
  waitingThreads: [],
  hasOpenRun: false,
  historyVersion: 0,
};
