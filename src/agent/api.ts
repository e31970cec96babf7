import type { PolicyDocument, Verdict } from '../policy/policy.ts';
import type { Attachment, Rating, RunError, RunStatus, ToolChoice } from './journal/entries.ts';
import type { Model, ModelRequest, Reply, Usage } from './model.ts';
import type { AccountRecords, SearchHit } from './journal/records.ts';
import type { RunIds } from './journal/run-ids.ts';
import type { ErrorCode, Renderers, Schema, State, Tool } from './tools/tool.ts';
import type { UnsentThread } from './store.ts';
import type { ToolOptions } from './tools/toolbox.ts';
import type { View } from './view/view.ts';

export type { PolicyDocument, RunIds, Verdict };

export type SiteHeaders = Record<string, string> | (() => Record<string, string> | Promise<Record<string, string>>);

export interface ToolCall extends RunIds {
  callId: string;
  name: string;
  args: unknown;
}

export interface Hooks {
  /** Change the request, or return another. Throwing ends the run with an error. */
  beforeRequest?(request: ModelRequest, run: RunIds): ModelRequest | void | Promise<ModelRequest | void>;
  /**
   * Return `false` or a reason to veto the call; throwing vetoes too. Asked before the visitor is, and again after.
   */
  beforeCall?(call: ToolCall): boolean | string | void | Promise<boolean | string | void>;
  /**
   * Return what the model and the history get instead of `result`. If this throws, the result is withheld. Context, which
   * comes as a call named `app_context`, has no run's ids.
   */
  afterCall?(call: Omit<ToolCall, keyof RunIds> & Partial<RunIds>, result: unknown): unknown;
}

export interface AgentOptions extends ToolOptions {
  /** Base URL. Requests go to `{endpoint}/chat/completions`. */
  endpoint?: string;
  /** A name to send to the endpoint, or a model object to use instead of an endpoint. */
  model?: string | Model;
  instructions?: string;
  headers?: SiteHeaders;
  /** As for `fetch`: `include` sends cookies to an endpoint on another origin. */
  credentials?: RequestCredentials;
  /** Capabilities for the current host, separated by spaces or commas. */
  allow?: string;
  ask?: string;
  /** A policy document, or its URL. */
  policy?: string | PolicyDocument;
  /** `off` for a gateway that cannot answer `GET {endpoint}/policy`. */
  endpointPolicy?: 'on' | 'off';
  /** The origin that policies are judged for. Default: the page's, or `http://localhost` where there is no page. */
  origin?: string;
  hooks?: Hooks;
  /** Each tells the model what is selected or open. It is read before each request, and sent only when it changes. */
  contexts?: readonly (() => unknown)[];
  renderers?: Renderers;
  /** Offered after a reply: a list, a `|`-separated text, a function, or `model`, which costs a request for each reply. */
  followUps?:
    | string
    | readonly string[]
    | ((last: { message: string; reply: string }) => readonly string[] | Promise<readonly string[]>);
  /** `snapshot`, the default, sends the page with a message where `page.read` is allowed. `address` does not. */
  pageContext?: 'snapshot' | 'address';
  /** Model requests in one run. Default: 25. */
  maxSteps?: number;
  /** Estimated tokens of conversation in one request. Default: 48,000. */
  contextTokens?: number;
  /** Keeps each signed-in person's history apart. Changing it stops the run. Signing in adopts this visit's threads. */
  user?: string;
  /** Default: `indexeddb` for the element, `memory` for `createAgent`. Records keep it in the visitor's account. */
  history?: 'indexeddb' | 'memory' | AccountRecords;
  /** Where `createHistoryHandler` is mounted. Requests to it carry `headers` and `credentials`. */
  historyUrl?: string;
  /** Threads untouched for this long are deleted. Default: never. */
  retentionDays?: number;
  /** Tells apart several agents of one site, so that each reopens its own thread. */
  name?: string;
}

export interface SendOptions<Output = unknown> {
  /** `auto`, `required` (or `any`), `none`, or one tool, by name. Forcing applies to the first step only. */
  toolChoice?: ToolChoice | (string & {});
  output?: Schema<Output>;
  signal?: AbortSignal;
  attachments?: Attachment[];
  /** Told to the model with this message, and not shown. */
  context?: unknown;
}

export interface RunResult<Output = unknown> {
  status: RunStatus;
  /** The last turn's text. */
  text: string;
  /** Present when that text is not whole: the model hit its token limit, or a filter. */
  cutOff?: Reply['cutOff'];
  output?: Output;
  error?: RunError;
}

export interface ThreadSummary {
  id: string;
  title: string;
  createdAt: number;
  updatedAt: number;
}

export interface ThreadExport {
  format: 'agent-chat';
  version: number;
  threads: unknown[];
}

export interface Threads {
  list(): Promise<ThreadSummary[]>;
  /** With a search hit's `entryId`, also moves to that message's branch and loads the view as far back as it. */
  open(id: string, entryId?: number): Promise<void>;
  /** Opens an empty thread, which is stored with its first message. Resolves to its id. */
  create(): Promise<string>;
  rename(id: string, title: string): Promise<void>;
  search(query: string): Promise<SearchHit[]>;
  delete(id: string): Promise<void>;
  clear(): Promise<void>;
  /** Every thread, or the one named. */
  export(id?: string): Promise<ThreadExport>;
  exportMarkdown(id?: string): Promise<string>;
  /**
   * Takes an export or `[{ title, messages: [{ role, content }] }]`, as data, JSON text or a file's bytes. Resolves to the
   * ids of the threads added, which leaves out those that are here already.
   */
  import(data: unknown): Promise<string[]>;
}

export interface Permission {
  name: string;
  title?: string;
  description: string;
  capability: string;
  verdict: Verdict;
  destructive: boolean;
  /** The visitor chose "always allow". */
  granted: boolean;
}

/** The `detail` of each event. The element dispatches them again as `agent-<name>`. */
export interface AgentEvents {
  'run-start': RunIds;
  'run-end': RunIds & RunResult;
  message: RunIds & { role: 'user' | 'assistant'; text: string };
  request: RunIds & { request: ModelRequest };
  response: RunIds & { usage?: Usage; durationMs: number; firstTokenMs?: number };
  /** The allowlist judged a call. `rule` is absent when none matched. */
  policy: RunIds & { callId: string; name: string; capability: string; verdict: Verdict; rule?: string };
  approval: { summary?: string } & ToolCall;
  /** A call waits for the visitor to give its result. */
  question: { summary?: string } & ToolCall;
  /** Cancelable: the tool is about to execute. */
  'tool-call': ToolCall;
  'tool-result': RunIds & {
    callId: string;
    name: string;
    result: string;
    error?: ErrorCode;
    durationMs?: number;
  };
  error: RunIds & RunError;
  /** `user` changed, or they signed out. `adopted` says that it is the same visitor, who has signed in. */
  'user-change': { adopted: boolean };
}

export interface Agent {
  readonly view: View;
  readonly threads: Threads;
  /** Calls the listener whenever `view` may have changed, which is for every token. Reading `view` does the work. */
  subscribe(listener: () => void): () => void;
  on<Name extends keyof AgentEvents>(name: Name, listener: (event: CustomEvent<AgentEvents[Name]>) => void): () => void;
  /** Changes the options given and keeps the rest. `undefined` restores a default. */
  configure(options: AgentOptions): void;
  addTool(tool: Tool): () => void;
  addState(state: State): () => void;
  addContext(read: () => unknown): () => void;
  /** The tool of that name as last seen, for its `title`, `render` and `highlight`. */
  tool(name: string): Tool | undefined;

  /** During a run, a plain message is queued for the next step and shares that run's result. */
  send<Output = unknown>(text: string, options?: SendOptions<Output>): Promise<RunResult<Output>>;
  stop(): Promise<void>;
  /** Continues an interrupted, stopped, capped or cut-off run, or retries a failed one. */
  resume(): Promise<RunResult>;
  /** Rejects, leaving the approval open, if edited `args` are not valid. `forRun` covers the routine calls that follow. */
  approve(callId: string, options?: { args?: unknown; always?: boolean; forRun?: boolean }): Promise<void>;
  deny(callId: string, reason?: string): Promise<void>;
  /** Gives the result of a call whose status is `question`, or with `undefined` skips it. Rejects if it is not valid. */
  answer(callId: string, value: unknown): Promise<void>;
  /** Only between runs. Resolves to whether it was undone; the call's view has the reason if not. */
  undo(callId: string): Promise<boolean>;

  /** Replaces a visitor's message, on a new branch. */
  edit(entryId: number, text: string): Promise<RunResult>;
  /** Replaces a turn, on a new branch. The calls and results before it are kept, and are not run again. */
  regenerate(entryId: number): Promise<RunResult>;
  switchBranch(entryId: number): Promise<void>;
  loadEarlier(): Promise<void>;
  /** Keeps the visitor's rating of a turn with the thread. `undefined` withdraws it. */
  rate(entryId: number, rating: Rating | undefined): Promise<void>;

  permissions(): Promise<Permission[]>;
  revoke(toolName: string): Promise<void>;
  /** A small value, such as the composer's text, kept for this user and tab until sign-out. */
  note(key: string): string | undefined;
  setNote(key: string, value: string | undefined): void;
  /**
   * Stops every run and deletes a user's threads, grants and notes, in every tab. By default that is the user who is set
   * or, if `user` has been cleared already, the one who was set last. Resolves to the messages that could not be sent to
   * their account first, which are now nowhere else.
   */
  signOut(options?: { user?: string }): Promise<UnsentThread[]>;
  /** Lets go of the thread without ending its run, so that another agent or a later page can carry on. */
  close(): void;
}
