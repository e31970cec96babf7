import type { Agent, AgentEvents, AgentOptions } from '../../agent/api.ts';
import type { AgentOptionsElement } from './agent-options-element.ts';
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
  'tool-call',
  'tool-result',
  'error',
];

/** An agent and the element that shows it for now. It outlives the element, so that another can take over. */
interface Session {
  element: AgentOptionsElement;
  agent: Agent;
  options: AgentOptions;
  /** The last element's options. What only a script can set stands in until the page has had time to set it again. */
  inherited?: AgentOptions;
  timer?: ReturnType<typeof setTimeout>;
}

type AgentModule = { createAgent(options: AgentOptions): Agent };

const sessions = new Map<string, Session>();
let importAgents: () => Promise<AgentModule>;

/** Called by the entry point, which alone knows how an agent is put together. */
export function provideAgents(load: typeof importAgents): void {
  importAgents = load;
}

/** Starts the download, beside the panel's. Should it fail, that is reported when the agent is needed. */
export function preloadAgents(): void {
  importAgents().catch(() => {});
}

/** The element's own session, or the one that a removed element of the same id left. */
export function findSession(element: AgentOptionsElement): Session | undefined {
  const own = [...sessions.values()].find((session) => session.element === element);
  const left = !own && element.isConnected && sessions.get(freeName(element));
  return left ? Object.assign(left, { element, inherited: { ...left.options } }) : own;
}

export async function openSession(element: AgentOptionsElement, options: () => AgentOptions): Promise<Session> {
  const { createAgent } = await importAgents();
  const found = findSession(element);
  if (found) return found;
  const name = freeName(element);
  const session: Session = { element, options: options(), agent: createAgent({ ...options(), name }) };
  sessions.get(name)?.agent.close();
  sessions.set(name, session);
  for (const type of EVENTS) {
    session.agent.on(type, (event) => {
      // Events from a removed element do not bubble, and the page must not lose its chance to cancel a call.
      for (const target of session.element.isConnected ? [session.element] : [session.element, document]) {
        if (!emit(target, type, event.detail, event.cancelable)) event.preventDefault();
      }
    });
  }
  releaseSession(element);
  return session;
}

/** Passes on only what has changed. */
export function configureSession(session: Session, options: AgentOptions): void {
  if ((options.user ?? '') !== (session.inherited?.user ?? '')) session.inherited = undefined;
  const next: Record<string, unknown> & AgentOptions = { ...options };
  for (const [key, value] of Object.entries(session.inherited ?? {})) {
    const own = next[key];
    if (!(value instanceof Object)) continue;
    if (Array.isArray(own) ? own.length : own) delete session.inherited![key as 'tools'];
    else next[key] = value;
  }
  const changes = Object.entries(next).filter(([key, value]) => value !== session.options[key as 'user']);
  try {
    if (changes.length) session.agent.configure(Object.fromEntries(changes));
  } catch (error) {
    // A bad value elsewhere must not leave the last user's history on show.
    session.agent.configure({ user: (session.options.user = next.user) });
    throw error;
  }
  session.options = next;
}

/** Closes the element's agent, unless some element is showing it again soon. */
export function releaseSession(element: Element): void {
  for (const [name, session] of sessions) {
    if (session.element !== element || element.isConnected) continue;
    clearTimeout(session.timer);
    session.timer = setTimeout(() => {
      session.inherited = undefined;
      if (session.element.isConnected) return session.element.requestUpdate();
      if (sessions.get(name) === session) sessions.delete(name);
      session.agent.close();
    }, ORPHAN_MS);
  }
}

/** Elements on one page that share an id, or have none, must not share a conversation. */
function freeName(element: Element): string {
  let name = element.id;
  while (sessions.get(name)?.element.isConnected) name += '+';
  return name;
}
