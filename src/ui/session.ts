import type { Agent, AgentEvents, AgentOptions } from '../agent/api.ts';
import { emit } from './events.ts';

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
  'tool-call',
  'tool-result',
  'error',
];

/** An agent and the element that shows it for now. It outlives the element, so that another can take over. */
export interface Session {
  element: Element;
  agent: Agent;
  options: AgentOptions;
  timer?: ReturnType<typeof setTimeout>;
}

type AgentModule = { createAgent(options: AgentOptions): Agent };

export const sessions = new Map<string, Session>();

export let loadAgents: () => Promise<AgentModule>;

/** Called by the entry point, which alone knows how an agent is put together. */
export function provideAgents(load: typeof loadAgents): void {
  loadAgents = load;
}

/** The element's own session, or the one that a removed element of the same id left, or a new one. */
export function claimSession(element: Element, options: AgentOptions, { createAgent }: AgentModule): Session {
  let session = sessionOf(element);
  if (!session) {
    let name = element.id;
    // Elements that share an id, or have none, must not share a conversation.
    while (sessions.get(name)?.element.isConnected) name += '+';
    session = sessions.get(name);
    if (!session) {
      const created = (session = { element, options, agent: createAgent({ ...options, name: name || undefined }) });
      sessions.set(name, created);
      for (const type of EVENTS) {
        created.agent.on(type, (event) => {
          if (!emit(created.element, type, event.detail, event.cancelable)) event.preventDefault();
        });
      }
    }
    session.element = element;
  }
  configureSession(element, options);
  return session;
}

export function sessionOf(element: Element): Session | undefined {
  return [...sessions.values()].find((session) => session.element === element);
}

/** Passes on only what has changed. */
export function configureSession(element: Element, options: AgentOptions): void {
  const session = sessionOf(element);
  if (!session) return;
  const changes = Object.entries(options).filter(([key, value]) => value !== session.options[key as 'user']);
  if (changes.length) session.agent.configure(Object.fromEntries(changes));
  session.options = options;
}

/** Closes the element's agent, unless some element is showing it again soon. */
export function releaseSession(element: Element): void {
  for (const [name, session] of sessions) {
    if (session.element !== element) continue;
    clearTimeout(session.timer);
    session.timer = setTimeout(() => {
      if (session.element.isConnected) return;
      sessions.delete(name);
      session.agent.close();
    }, ORPHAN_MS);
  }
}
