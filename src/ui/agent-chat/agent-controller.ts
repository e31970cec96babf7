import type { ReactiveController } from '@lit/reactive-element';
import type { Agent, AgentOptions } from '../../agent/api.ts';
import type { KeptAgent, Owner } from './kept-agents.ts';

interface AgentCode {
  createAgent(options: AgentOptions): Agent;
  KeptAgent: typeof KeptAgent;
}

/** Downloads the agent's code. Given options, it also starts whatever an agent with those would fetch first. */
type AgentLoader = (options?: AgentOptions) => Promise<AgentCode>;

let loadAgentCode: AgentLoader;
let code: AgentCode | undefined;

/** Called by the entry point, which alone knows how an agent is put together. */
export function provideAgents(loader: AgentLoader): void {
  loadAgentCode = loader;
}

/** Gives the element an agent when it first needs one, and lets go of that when the element leaves the page. */
export class AgentController implements ReactiveController {
  #host: Owner;
  #options: () => AgentOptions;
  /** Shared, so that all waiting uses go on together. One left behind would switch the agent back to an earlier user. */
  #loading?: Promise<AgentCode>;

  constructor(host: Owner, options: () => AgentOptions) {
    (this.#host = host).addController(this);
    this.#options = options;
  }

  get agent(): Agent | undefined {
    return this.#kept?.agent;
  }

  preload(): Promise<unknown> {
    return loadAgentCode();
  }

  /** Acts for the user who is set now, though the site may set another while the agent is still loading. */
  async use<Result>(action: (agent: Agent) => Result | Promise<Result>): Promise<Result> {
    const host = this.#host;
    const { user } = this.#options();
    const options = (): AgentOptions => ({ ...this.#options(), user });
    // Always awaited, so that an agent is made from all the options that a script sets in one go.
    if (!this.#kept)
      code = await (this.#loading ??= loadAgentCode(options()).finally(() => (this.#loading = undefined)));
    const kept = this.#kept ?? new code!.KeptAgent(host, options(), code!.createAgent);
    kept.configure(options());
    host.requestUpdate();
    return action(kept.agent);
  }

  /** Passes the element's options on to its agent, if it has one yet. Throws for a bad option. */
  configure(): void {
    this.#kept?.configure(this.#options());
  }

  hostDisconnected(): void {
    // An element that is being moved is already back on the page.
    if (!this.#host.isConnected) this.#kept?.release();
  }

  get #kept(): KeptAgent | undefined {
    return code?.KeptAgent.of(this.#host);
  }
}
