import type { ReactiveElement } from '@lit/reactive-element';
import type { Agent, AgentEvents, AgentOptions } from '../../agent/api.ts';
import { saveFlag } from '../base/flags.ts';
import { emit } from '../base/public-events.ts';

/** Long enough for a framework to put the element, or its successor, back. */
const ORPHAN_MS = 5000;

const EVENTS: (keyof AgentEvents)[] = [
  'run-start',
  'run-end',
  'message',
  'request',
  'response',
  'policy',
  'approval',
  'question',
  'tool-call',
  'tool-result',
  'error',
  'user-change',
];

export type Owner = ReactiveElement & { history: unknown };

/** By name, which is the element's id. */
const keptAgents = new Map<string, KeptAgent>();

/** An agent that is kept apart from its element, so that a new element with the same id can take it over in mid-run. */
export class KeptAgent {
  readonly agent: Agent;

  #name: string;
  #element: Owner;
  #options: AgentOptions;
  /** The last element's tools, hooks and other objects. Markup cannot carry them, so they stand in until set again. */
  #inherited?: AgentOptions;
  #timer?: ReturnType<typeof setTimeout>;

  /** The element's own, or the one that a removed element of the same id left, which it then takes over. */
  static of(element: Owner): KeptAgent | undefined {
    const own = [...keptAgents.values()].find((kept) => kept.#element === element);
    const left = !own && element.isConnected && keptAgents.get(freeName(element));
    if (!left) return own;
    left.#element = element;
    left.#inherited = { ...left.#options };
    return left;
  }

  constructor(element: Owner, options: AgentOptions, createAgent: (options: AgentOptions) => Agent) {
    const name = freeName(element);
    this.agent = createAgent({ ...options, name });
    this.#name = name;
    this.#element = element;
    this.#options = options;
    keptAgents.get(name)?.agent.close();
    keptAgents.set(name, this);
    for (const type of EVENTS) this.agent.on(type, (event) => this.#forward(type, event));
    // The next page loads the agent at once if a run is open. One may leave the page as soon as it has started.
    this.agent.on('run-start', () => saveFlag(this.#element, 'run', true));
    this.agent.on('run-end', () => saveFlag(this.#element, 'run', this.agent.view.hasOpenRun));
    if (!element.isConnected) this.release();
  }

  get isOnPage(): boolean {
    return this.#element.isConnected;
  }

  /** Passes on the options that have changed. Throws for a bad one, but changes the user all the same. */
  configure(options: AgentOptions): void {
    const next = this.#withInherited(options);
    const changes = Object.entries(next).filter(([key, value]) => value !== this.#options[key as 'user']);
    try {
      if (changes.length) this.agent.configure(Object.fromEntries(changes));
    } catch (error) {
      this.agent.configure({ user: (this.#options.user = next.user) });
      throw error;
    }
    this.#options = next;
  }

  /** Closes the agent, unless some element is showing it again soon. */
  release(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#inherited = undefined;
      if (this.isOnPage) return this.#element.requestUpdate();
      if (keptAgents.get(this.#name) === this) keptAgents.delete(this.#name);
      this.agent.close();
    }, ORPHAN_MS);
  }

  #withInherited(options: AgentOptions): AgentOptions {
    if ((options.user ?? '') !== (this.#inherited?.user ?? '')) this.#inherited = undefined;
    const merged: Record<string, unknown> = { ...options };
    for (const [key, value] of Object.entries(this.#inherited ?? {})) {
      if (!(value instanceof Object)) continue;
      const own = merged[key];
      if (Array.isArray(own) ? own.length : own) delete this.#inherited![key as 'tools'];
      else merged[key] = value;
    }
    return merged;
  }

  #forward(type: keyof AgentEvents, event: CustomEvent): void {
    // Events from a removed element do not bubble, and the page must not lose its chance to cancel a call.
    for (const target of this.isOnPage ? [this.#element] : [this.#element, document]) {
      if (!emit(target, type, event.detail, event.cancelable)) event.preventDefault();
    }
  }
}

/** Elements on one page that share an id, or have none, must not share a conversation. */
function freeName(element: Element): string {
  let name = element.id;
  while (keptAgents.get(name)?.isOnPage) name += '+';
  return name;
}
