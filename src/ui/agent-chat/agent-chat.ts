import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import type { Agent, RunResult, SendOptions, Threads } from '../../agent/api.ts';
import type { UnsentThread } from '../../agent/store.ts';
import { AgentOptionsElement, KEYWORD, NO_ATTRIBUTE } from './agent-options-element.ts';
import { emit } from '../base/public-events.ts';
import { readFlag, saveFlag } from '../base/flags.ts';
import { standInFor } from './stand-in.ts';
import { AgentController } from './agent-controller.ts';
import { frameStyles } from '../frame/frame.styles.ts';
import { launcherStyles } from './launcher.styles.ts';
import { Shell } from './shell.ts';
import type { Strings } from '../strings/en.ts';

/** Just after a swap, htmx resets attributes to the server's, which would close a panel that has reopened itself. */
const SETTLING_MS = 1000;

/**
 * An AI agent for the page: a chat panel and a tool loop, behind an allowlist.
 *
 * @tagname agent-chat
 *
 * @attr {string} endpoint - Base URL. Requests go to `{endpoint}/chat/completions`.
 * @attr {string} model - A name to send to the endpoint, which may overrule it.
 * @attr {string} instructions - Sent to the endpoint, which may overrule them.
 * @attr {string} allow - Capabilities that run without asking, separated by spaces or commas.
 * @attr {string} ask - Capabilities that need the visitor's approval.
 * @attr {string} policy - The URL of a policy document.
 * @attr {'on' | 'off'} endpoint-policy - `off` for a gateway that cannot answer `GET {endpoint}/policy`.
 * @attr {string} origin - The origin that policies are judged for. Default: the page's.
 * @attr {'snapshot' | 'address'} page-context - `address` stops the page's snapshot from going with each message.
 * @attr {string} openapi - The address of the site's OpenAPI description, whose operations become tools.
 * @attr {string} site-index - The address of the site's Pagefind bundle, which `site_search` uses. Default: `/pagefind/`.
 * @attr {string} follow-ups - Prompts to offer after a reply, separated by `|`, or `model` to have it write them.
 * @attr {boolean} trust-webmcp - Believe the page's WebMCP tools when they say that they are read-only.
 * @attr {number} max-steps - Model requests in one run. Default: 25.
 * @attr {number} context-tokens - Estimated tokens of conversation in one request. Default: 48,000.
 * @attr {string} user - Keeps each signed-in person's history apart. Changing it stops the run.
 * @attr {'indexeddb' | 'memory'} history - Where threads are kept. Default: `indexeddb`.
 * @attr {string} history-url - Keeps a signed-in visitor's threads on the site's server, at this address.
 * @attr {number} retention-days - Threads untouched for this long are deleted. Default: never.
 * @attr {'launcher' | 'sidebar' | 'inline'} layout - Where the panel goes. Default: `launcher`.
 * @attr {boolean} open - The panel is showing. An inline panel always shows.
 * @attr {'light' | 'dark'} theme - Default: the visitor's system setting.
 * @attr {string} lang - The language of the interface. Default: that of the nearest ancestor with a `lang`.
 * @attr {string} heading - The panel's title.
 * @attr {string} greeting - Shown in an empty thread.
 * @attr {string} suggestions - Prompts to offer in an empty thread, separated by `|`.
 * @attr {string} image-hosts - Hosts whose images a reply may show, separated by spaces or commas.
 * @attr {boolean} without-attachments - The visitor cannot attach files.
 * @attr {boolean} without-run-approval - Cards do not offer "Approve for this request".
 *
 * @fires {CustomEvent<AgentChatEvents['run-start']>} agent-run-start - A run began.
 * @fires {CustomEvent<AgentChatEvents['run-end']>} agent-run-end - A run ended, with its result.
 * @fires {CustomEvent<AgentChatEvents['message']>} agent-message - The visitor or the model finished a message.
 * @fires {CustomEvent<AgentChatEvents['request']>} agent-request - A request is going to the model.
 * @fires {CustomEvent<AgentChatEvents['response']>} agent-response - The model answered, with usage and timings.
 * @fires {CustomEvent<AgentChatEvents['policy']>} agent-policy - The allowlist judged a call.
 * @fires {CustomEvent<AgentChatEvents['approval']>} agent-approval - A call waits for the visitor.
 * @fires {CustomEvent<AgentChatEvents['question']>} agent-question - A call waits for the visitor to give its result.
 * @fires {CustomEvent<AgentChatEvents['tool-call']>} agent-tool-call - A tool is about to execute. Cancelable.
 * @fires {CustomEvent<AgentChatEvents['tool-result']>} agent-tool-result - A call was answered.
 * @fires {CustomEvent<AgentChatEvents['error']>} agent-error - A run failed.
 * @fires {CustomEvent<AgentChatEvents['user-change']>} agent-user-change - `user` changed, or they signed out.
 * @fires {CustomEvent<AgentChatEvents['feedback']>} agent-feedback - The visitor rated a reply.
 * @fires {CustomEvent<AgentChatEvents['toggle']>} agent-toggle - The panel opened or closed.
 *
 * @slot launcher - Replaces the launcher's icon.
 * @slot heading - Replaces the panel's title.
 * @slot notice - A banner under the header.
 * @slot greeting - Replaces the greeting of an empty thread.
 * @slot footer - Small print under the composer.
 *
 * @csspart launcher - The button that opens the panel.
 * @csspart panel - The panel.
 * @csspart header - The bar with the title.
 * @csspart transcript - The scrolling conversation.
 * @csspart greeting - What an empty thread shows.
 * @csspart suggestion - A suggested prompt.
 * @csspart message - Any message.
 * @csspart user-message - A message from the visitor.
 * @csspart assistant-message - A message from the model.
 * @csspart actions - The buttons under a message.
 * @csspart call - A tool card.
 * @csspart approval - An approval card.
 * @csspart question - A card that asks the visitor something.
 * @csspart guide - The box that explains a step beside its control.
 * @csspart notice - An error, or another note on the state of the chat.
 * @csspart composer - The box around the input.
 * @csspart input - The text area.
 * @csspart send - The Send button.
 * @csspart stop - The Stop button.
 * @csspart sources - The pages of the site that a reply drew on, listed under it.
 * @csspart source - The link to one of them.
 * @csspart threads-button - Opens the thread list.
 * @csspart permissions-button - Opens the permissions view.
 * @csspart threads - The thread list.
 * @csspart permissions - The permissions view.
 * @csspart dialog - A question, such as whether to open a link.
 *
 * @cssprop [--agent-chat-accent=#4f46e5] - The brand colour. Text on it, links and focus rings are derived from it.
 * @cssprop --agent-chat-surface - The panel's background.
 * @cssprop --agent-chat-text - The colour of text. Borders and muted text mix it with the surface.
 * @cssprop [--agent-chat-font=system-ui, sans-serif] - The font family.
 * @cssprop [--agent-chat-font-size=15px] - Everything scales with it.
 * @cssprop [--agent-chat-radius=12px] - The rounding of cards, from which the rest is derived.
 * @cssprop [--agent-chat-width=400px] - The width of a floating panel or sidebar.
 * @cssprop [--agent-chat-height=680px] - The height of a floating or inline panel.
 * @cssprop [--agent-chat-offset=20px] - The launcher's distance from the corner.
 * @cssprop [--agent-chat-lift=0px] - Raises the launcher and its panel, to clear a button in that corner.
 */
export class AgentChat extends AgentOptionsElement {
  static override styles = [launcherStyles, frameStyles];

  static override properties: PropertyDeclarations = {
    layout: { ...KEYWORD, reflect: true, useDefault: true },
    theme: KEYWORD,
    open: { type: Boolean, reflect: true },
    lang: { noAccessor: true },
    heading: {},
    greeting: {},
    suggestions: { converter: (value: string | null) => value?.split('|') },
    imageHosts: { attribute: 'image-hosts' },
    withoutAttachments: { type: Boolean, attribute: 'without-attachments' },
    withoutRunApproval: { type: Boolean, attribute: 'without-run-approval' },
    strings: NO_ATTRIBUTE,
  };

  /** Where the panel goes. */
  declare layout: 'launcher' | 'sidebar' | 'inline';
  /** Default: the visitor's system setting. */
  declare theme?: 'light' | 'dark';
  /** The panel is showing. An inline panel always shows. */
  declare open: boolean;
  /** The panel's title. */
  declare heading?: string;
  /** Shown in an empty thread. */
  declare greeting?: string;
  /** Prompts to offer in an empty thread. */
  declare suggestions?: readonly string[];
  /** Hosts whose images a reply may show, separated by spaces or commas. */
  declare imageHosts?: string;
  /** The visitor cannot attach files. */
  declare withoutAttachments?: boolean;
  /** Cards do not offer "Approve for this request". */
  declare withoutRunApproval?: boolean;
  /** Replaces any of the interface's strings. */
  declare strings?: Partial<Strings>;

  #agents = new AgentController(this, () => {
    // Properties set before the tag was defined take effect in the first update.
    if (!this.hasUpdated) this.performUpdate();
    return this.agentOptions;
  });

  /** The view and every action, for an interface of your own. Using it downloads the agent, and not the panel. */
  readonly agent: Agent = standInFor(this.#agents);
  /** The current user's threads. */
  readonly threads: Threads = this.agent.threads;

  #shell?: Shell;
  /** A run was left by an earlier page or started by a script, so the panel loads without waiting for the visitor. */
  #inUse = false;
  /** The named user who was set before the present one. The agent may have loaded too late to see them. */
  #formerUser?: string;
  #settledAt = 0;

  constructor() {
    super();
    this.layout = 'launcher';
    this.open = false;
  }

  /** Sends a message as the visitor, whether or not the panel is open. Resolves when the run ends. */
  send<Output = unknown>(text: string, options?: SendOptions<Output>): Promise<RunResult<Output>> {
    return this.#use((agent) => agent.send(text, options));
  }

  /** Stops the run. */
  stop(): Promise<void> {
    return this.#use((agent) => agent.stop());
  }

  /** Approves a waiting call, as the visitor would. Rejects if edited `args` are not valid. */
  approve(callId: string, options?: { args?: unknown; always?: boolean; forRun?: boolean }): Promise<void> {
    return this.#use((agent) => agent.approve(callId, options));
  }

  /** Denies a waiting call. The model is told the reason. */
  deny(callId: string, reason?: string): Promise<void> {
    return this.#use((agent) => agent.deny(callId, reason));
  }

  /** Gives the result of a call that asks the visitor, or with `undefined` skips it. Rejects if it is not valid. */
  answer(callId: string, value: unknown): Promise<void> {
    return this.#use((agent) => agent.answer(callId, value));
  }

  /**
   * Stops every run and deletes this user's threads, remembered approvals and draft, in every tab. If `user` has been
   * cleared already, that is the user who was set last. Resolves to the messages that could not be sent to their
   * account first, which are now nowhere else.
   */
  signOut(): Promise<UnsentThread[]> {
    const user = this.user ? undefined : this.#formerUser;
    this.#formerUser = undefined;
    // The agent says when it has finished, but it may have to be downloaded first.
    this.#shell?.dropDraft();
    return this.#use((agent) => agent.signOut({ user }));
  }

  override requestUpdate(...change: Parameters<AgentOptionsElement['requestUpdate']>): void {
    const [name, old] = change;
    if (name === 'user' && old) this.#formerUser = String(old);
    super.requestUpdate(...change);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    // `lang` is HTML's own property, which would set the attribute again.
    if (name === 'lang') this.requestUpdate();
    else if (name === 'open' && value === null && this.open && performance.now() < this.#settledAt) {
      queueMicrotask(() => this.toggleAttribute(name, this.open));
    } else super.attributeChangedCallback(name, old, value);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated) {
      this.#inUse = !!readFlag(this, 'run', true);
      if (this.#inUse) queueMicrotask(() => this.agent.view);
      const open = readFlag(this, 'open', this.#inUse) ?? this.open;
      if (open === this.open) return;
      this.open = open;
      this.#settledAt = performance.now() + SETTLING_MS;
      emit(this, 'toggle', { open });
    } else if (changed.has('open')) {
      saveFlag(this, 'open', this.open);
      emit(this, 'toggle', { open: this.open });
    }
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    const shell = (this.#shell ??= new Shell(this, this.#agents));
    // An agent reports a change of user by itself.
    if (this.hasUpdated && changed.has('user') && !this.#agents.agent) {
      const before = changed.get('user');
      if (before || this.user) emit(this, 'user-change', { adopted: !before });
    }
    shell.update(this.#inUse);
    // Only an opening that somebody asked for takes the focus, not one that comes with the page.
    if (this.hasUpdated && this.open && changed.has('open')) shell.focus();
  }

  protected override updated(): void {
    this.#agents.configure();
  }

  #use<Result>(action: (agent: Agent) => Result | Promise<Result>): Promise<Result> {
    const result = this.#agents.use(action);
    this.#inUse = true;
    return result;
  }
}
