import type { JsonSchema } from '../../common/json.ts';
import type { ModelErrorCode, ReasoningState, Reply, Usage } from '../model.ts';

export interface Attachment {
  name: string;
  kind: 'image' | 'pdf' | 'text';
  /** The text itself, or a data URL. */
  data: string;
  /** The file as it was given, where `data` is a scaled or decoded copy. The model never gets it, nor does an export. */
  original?: { type: string; bytes: ArrayBuffer };
}

export interface Message {
  text: string;
  attachments?: Attachment[];
  /** What the site said was on screen, as JSON. The model is told, and the visitor is not shown it. */
  context?: string;
}

export type ToolChoice = 'auto' | 'required' | 'any' | 'none' | { name: string };

/** Kept with the entry that opens a run, so that they outlive the page. */
export interface RunSettings {
  /** Given by the journal as it stores the entry. */
  runId?: string;
  toolChoice?: ToolChoice;
  outputSchema?: JsonSchema;
}

export interface Call {
  /** Made by the agent, and unique across threads. */
  id: string;
  /** What the model knows the call by: the server's id where that is usable. */
  wireId: string;
  name: string;
  arguments: string;
  truncated?: boolean;
  /** As the tool was declared when the call was made. It decides which calls of a turn overlap. */
  readOnly?: boolean;
  extra?: unknown;
  /** One for each placeholder that stands for a secret in `arguments`. */
  secrets?: SecretSource[];
}

/** Where the visitor wrote a secret, so that it need not be stored a second time. Empty if they did not write it so. */
export interface SecretSource {
  message?: { entryId: number; from: number; to: number };
  isNumber?: boolean;
}

/** Why a call failed. */
export type ErrorCode =
  | 'unknown_tool'
  | 'forbidden'
  | 'invalid_arguments'
  | 'declined'
  | 'failed'
  | 'timeout'
  | 'repeated'
  | 'stopped'
  | 'outcome_unknown';

export type RunStatus = 'done' | 'stopped' | 'limit' | 'error';

export interface RunError {
  code: ModelErrorCode | 'invalid_output' | 'empty_reply' | 'internal';
  message: string;
  /** When the server said to try again. */
  retryAt?: number;
}

/** Opens a run, unless it was queued into one that was under way. */
export interface UserFact extends Message, RunSettings {
  type: 'user';
  queued?: boolean;
}

/** Opens a run with no new message: Retry, Continue and Regenerate. */
export interface ContinueFact extends RunSettings {
  type: 'continue';
}

/**
 * Told to the model and not shown: what tools report as `context`, what the `app` has on screen, the `page` as it stood at a message, the `effects` of
 * other branches, that pictures were refused for `no-vision`, or a `reminder` from the loop.
 */
export interface NoticeFact {
  type: 'notice';
  kind: 'context' | 'app' | 'page' | 'effects' | 'no-vision' | 'reminder';
  text: string;
}

export interface TurnFact {
  type: 'turn';
  text: string;
  reasoning?: string;
  calls: Call[];
  cutOff?: Reply['cutOff'];
  usage?: Usage;
  reasoningState?: ReasoningState;
  /** The endpoint and model that made `reasoningState`, and the only ones that get it back. */
  author?: string;
}

/** One value that a call would change, in words for the visitor. */
export interface Change {
  label: string;
  from: string;
  to: string;
  /** Lets the visitor edit it: where it is in the arguments, what input suits it, and what that starts with. */
  edit?: { path: (string | number)[]; schema: JsonSchema; value: unknown };
}

/** Asks whether a call may run, with exactly these arguments and this definition of the tool. */
export interface ApprovalFact {
  type: 'approval';
  callId: string;
  arguments: string;
  reason: 'policy' | 'destructive' | 'confirm' | 'outcome_unknown' | 'repeat';
  summary?: string;
  target?: string;
  changes?: Change[];
  /** An approval for the whole request would have covered the call. */
  routine?: boolean;
  tool: { description: string; capabilities: string[]; parameters: JsonSchema };
}

/** Answers the call's latest approval. */
export interface DecisionFact {
  type: 'decision';
  callId: string;
  approved: boolean;
  /** Also approves the routine calls that follow, until the run ends or the visitor writes again. */
  forRun?: boolean;
  /** Present when the visitor edited them. */
  arguments?: string;
  reason?: string;
}

/** Something for the visitor to do on the page. */
export interface GuideStep {
  /** Finds the control again, after a page load too. */
  target: string;
  text: string;
}

/** Asks the visitor for the result of a call. */
export interface AskFact {
  type: 'ask';
  callId: string;
  arguments: string;
  summary?: string;
  schema: JsonSchema;
  /** Present when they answer by doing this. */
  step?: GuideStep;
}

/** Answers an `ask`. Without a value the visitor skipped it, or wrote a message instead. */
export interface ReplyFact {
  type: 'reply';
  callId: string;
  value?: unknown;
}

/**
 * A call waits for a person by storing a question, and goes on when any tab stores an answer. Another kind of waiting
 * adds a member to each union, and its `type` to the lists in questions.ts.
 */
export type Question = ApprovalFact | AskFact;
export type Answer = DecisionFact | ReplyFact;

/** Stored before a tool that is not read-only executes. Whoever stores it is the only one to execute. */
export interface StartFact {
  type: 'start';
  callId: string;
  /** Names the call if the page unloads before it has a result. */
  summary?: string;
}

export interface ResultFact {
  type: 'result';
  callId: string;
  /** What the tool returned or, with `error`, the message. */
  content: string;
  error?: ErrorCode;
  summary?: string;
  /** All that the tool returned, for its card. */
  data?: unknown;
  /** A picture for the model, as a data URL. */
  image?: string;
  durationMs?: number;
  /** Present when the call can be undone. */
  undo?: { memo?: unknown };
}

export interface UndoFact {
  type: 'undo';
  callId: string;
  state: 'started' | 'done' | 'refused';
  message?: string;
}

/** Closes a run. Every call before it has a result. */
export interface StopFact {
  type: 'stop';
  status: RunStatus;
  error?: RunError;
  /** What had streamed of a turn that never finished. */
  partialText?: string;
}

/** Shortens later requests. The entries that it stands for stay stored. */
export interface SummaryFact {
  type: 'summary';
  /** Stands for every entry before `keepFrom`. */
  text: string;
  keepFrom: number;
  /** The visitor's files and long messages before `keepFrom`, which the model can still ask for. */
  leftOut?: { id: string; name: string }[];
  /** Before this entry, bulky results and media are left out, and the visitor's long texts are cut. */
  trimBefore: number;
  /** The results and long texts between there and this entry are cut to this length. */
  resultLength?: number;
}

export type Fact =
  | UserFact
  | ContinueFact
  | NoticeFact
  | TurnFact
  | Question
  | Answer
  | StartFact
  | ResultFact
  | UndoFact
  | StopFact
  | SummaryFact;

/** A fact with its place in the thread's tree. Ids count up from 0 in the order of writing. */
export type Entry<F extends Fact = Fact> = F & { id: number; parent: number | null; at: number };

/** Everything about a thread but its entries. */
export interface Thread {
  id: string;
  title: string;
  createdAt: number;
  /** Never goes back, even if the clock does. */
  updatedAt: number;
  /** Goes up by one with every write, starting at 1. */
  revision: number;
  /** The number of entries, and so the next entry's id. */
  size: number;
  /** The last entry of the branch in use. */
  head: number | null;
  /** Each group holds the ids of entries that share a parent, oldest first. */
  forks: number[][];
  /** Messages waiting for the next step. */
  queue: Message[];
  /** The visitor's ratings, by the id of the turn. */
  ratings?: Record<number, Rating>;
  /** What the visitor might say next, for as long as `after` is the head. */
  followUps?: { after: number; texts: string[] };
  /** Never stored. The open run is another device's, so this one may answer or close it but not carry it on. */
  elsewhere?: boolean;
  /** Never stored. It goes up when unsent entries have had to make way for another device's, and have new ids. */
  rewrites?: number;
}

export type Rating = 'up' | 'down';

export interface ThreadData {
  thread: Thread;
  entries: Entry[];
}
