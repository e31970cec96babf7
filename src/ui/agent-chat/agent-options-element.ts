import { ReactiveElement, type PropertyDeclaration, type PropertyDeclarations } from '@lit/reactive-element';
import type { AgentOptions, Hooks, PolicyDocument, SiteHeaders } from '../../agent/api.ts';
import type { AccountRecords } from '../../agent/journal/records.ts';
import type { Model } from '../../agent/model.ts';
import {
  checkStates,
  checkTools,
  type Renderers,
  type State,
  type Tool,
  type ToolSource,
} from '../../agent/tools/tool.ts';

/** Like HTML's own keywords, these ignore letter case. */
export const KEYWORD: PropertyDeclaration = { converter: (value: string | null) => value?.trim().toLowerCase() };
export const NO_ATTRIBUTE: PropertyDeclaration = { attribute: false };

const OPTIONS: Record<Exclude<keyof AgentOptions, 'name' | 'contexts'>, PropertyDeclaration> = {
  endpoint: {},
  model: {},
  instructions: {},
  allow: {},
  ask: {},
  policy: {},
  origin: {},
  user: {},
  history: { ...KEYWORD, useDefault: true },
  historyUrl: { attribute: 'history-url' },
  credentials: KEYWORD,
  endpointPolicy: { ...KEYWORD, attribute: 'endpoint-policy' },
  pageContext: { attribute: 'page-context' },
  trustWebmcp: { type: Boolean, attribute: 'trust-webmcp' },
  maxSteps: { type: Number, attribute: 'max-steps' },
  contextTokens: { type: Number, attribute: 'context-tokens' },
  retentionDays: { type: Number, attribute: 'retention-days' },
  openapi: {},
  siteIndex: { attribute: 'site-index' },
  followUps: { attribute: 'follow-ups' },
  renderers: NO_ATTRIBUTE,
  headers: NO_ATTRIBUTE,
  hooks: NO_ATTRIBUTE,
  sources: NO_ATTRIBUTE,
  tools: NO_ATTRIBUTE,
  states: NO_ATTRIBUTE,
};

/** What a property was set to and what was added one by one, checked together whenever either changes. */
class Registry<Member> {
  assigned: readonly Member[] = [];
  all: readonly Member[] = [];
  #added: Member[] = [];
  #check?: (members: Member[]) => void;

  constructor(check?: (members: Member[]) => void) {
    this.#check = check;
  }

  set(assigned: readonly Member[] = [], added = this.#added): void {
    const all = [...assigned, ...added];
    this.#check?.(all);
    this.all = all;
    this.assigned = assigned;
    this.#added = added;
  }

  add(member: Member, element: ReactiveElement): () => void {
    const change = (added: Member[]): void => {
      this.set(this.assigned, added);
      element.requestUpdate();
    };
    change([...this.#added, member]);
    return () => change(this.#added.filter((other) => other !== member));
  }
}

/** The half of `<agent-chat>` that configures its agent. Every option can change at any time. */
export class AgentOptionsElement extends ReactiveElement {
  static override properties: PropertyDeclarations = OPTIONS;

  /** Base URL. Requests go to `{endpoint}/chat/completions`. */
  declare endpoint?: string;
  /** A name to send to the endpoint. The property also takes a model object, to use instead of an endpoint. */
  declare model?: string | Model;
  /** Sent to the endpoint, which may overrule them. */
  declare instructions?: string;
  /** Capabilities that run without asking, separated by spaces or commas. */
  declare allow?: string;
  /** Capabilities that need the visitor's approval. */
  declare ask?: string;
  /** The URL of a policy document. The property also takes the document itself. */
  declare policy?: string | PolicyDocument;
  /** The origin that policies are judged for. Default: the page's. */
  declare origin?: string;
  /** Keeps each signed-in person's history apart. Changing it stops the run. */
  declare user?: string;
  /** Where threads are kept. With `memory`, nothing is stored. The property also takes records of the site's own. */
  declare history: 'indexeddb' | 'memory' | AccountRecords;
  /** Keeps a signed-in visitor's threads on the site's server, where `createHistoryHandler` answers at this address. */
  declare historyUrl?: string;
  /** `off` for a gateway that cannot answer `GET {endpoint}/policy`. */
  declare endpointPolicy?: 'on' | 'off';
  /** `address` stops the page's snapshot from going with each message. */
  declare pageContext?: 'snapshot' | 'address';
  /** Believe the page's WebMCP tools when they say that they are read-only. */
  declare trustWebmcp?: boolean;
  /** Model requests in one run. Default: 25. */
  declare maxSteps?: number;
  /** Estimated tokens of conversation in one request. Default: 48,000. */
  declare contextTokens?: number;
  /** Threads untouched for this long are deleted. Default: never. */
  declare retentionDays?: number;
  /** Sent with every request: an object, or a function that is asked again after a 401. */
  declare headers?: SiteHeaders;
  /** As for `fetch`: `include` sends cookies to an endpoint on another origin. */
  declare credentials?: 'include' | 'same-origin' | 'omit';
  /** Change a request, veto a call or transform a result. */
  declare hooks?: Hooks;
  /** Tools that come and go, such as an MCP server's. */
  declare sources?: readonly ToolSource[];

  /** The address of the site's OpenAPI description. Each operation becomes a tool, with a capability under `api.site`. */
  declare openapi?: string;
  /** The address of the site's Pagefind bundle, which `site_search` uses. Default: `/pagefind/`. */
  declare siteIndex?: string;
  /** Offered after a reply: a list, a `|`-separated text, a function, or `model`, which costs a request for each reply. */
  declare followUps?: AgentOptions['followUps'];
  /** Cards by the name of the tool, for when the tool has no `render` or is not on this page. */
  declare renderers?: Renderers;

  #contexts = new Registry<() => unknown>();
  #tools = new Registry<Tool>(checkTools);
  #states = new Registry<State>(checkStates);

  constructor() {
    super();
    this.history = 'indexeddb';
  }

  /** The site's tools, apart from those given to `addTool`. A bad definition throws at once. */
  get tools(): readonly Tool[] {
    return this.#tools.assigned;
  }

  set tools(tools: readonly Tool[] | undefined) {
    this.#tools.set(tools);
  }

  /** The application state that the site shares, apart from what is given to `addState`. */
  get states(): readonly State[] {
    return this.#states.assigned;
  }

  set states(states: readonly State[] | undefined) {
    this.#states.set(states);
  }

  /** Adds a tool, and returns a function that removes it. A bad definition throws at once. */
  addTool(tool: Tool): () => void {
    return this.#tools.add(tool, this);
  }

  /** Shares some application state, and returns a function that withdraws it. */
  addState(state: State): () => void {
    return this.#states.add(state, this);
  }

  /** Tells the model what is selected or open, whenever that has changed. Returns a function that withdraws it. */
  addContext(read: () => unknown): () => void {
    return this.#contexts.add(read, this);
  }

  /** @internal */
  protected get agentOptions(): AgentOptions {
    return {
      ...Object.fromEntries(Object.keys(OPTIONS).map((key) => [key, this[key as 'user'] ?? undefined])),
      history: this.history ?? 'indexeddb',
      tools: this.#tools.all,
      states: this.#states.all,
      contexts: this.#contexts.all,
    };
  }
}
