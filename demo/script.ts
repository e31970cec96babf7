// A scripted model stands in for a real one in the tour and in tests. It is never counted in results.
import type { Model, ModelRequest } from 'agent-chat-element';
import { scriptedModel, type ScriptedCall } from 'agent-chat-element/testing';

/** Finds a control's ref by its name, in what the page tools have reported. */
type FindRef = (name: string) => string;

/** One model turn: its reply, or its calls. */
export type Turn = string | ScriptedCall[] | ((ref: FindRef) => ScriptedCall[]);

export const READ_PAGE = call('page_read', { scope: 'page' });

export function call(name: string, args: unknown = {}): ScriptedCall[] {
  return [{ name, args }];
}

export function add(product: string, quantity = 1): ScriptedCall[] {
  return call('add_to_cart', { product, quantity });
}

export function click(name: string): Turn {
  return (ref) => call('page_click', { ref: ref(name) });
}

export function fill(values: Record<string, string>): Turn {
  return (ref) =>
    call('page_fill', { fields: Object.entries(values).map(([name, value]) => ({ ref: ref(name), value })) });
}

/** Takes its place in the script from the thread, which must be a new one, and so carries on after a page load. */
export function playScript(script: readonly Turn[]): Model {
  return {
    respond(request, options) {
      const turn = resolveTurn(script[request.messages.filter(({ role }) => role === 'assistant').length], request);
      return scriptedModel([typeof turn === 'string' ? turn : { calls: turn }]).respond(request, options);
    },
  };
}

export function resolveTurn(turn: Turn | undefined, request: ModelRequest): string | ScriptedCall[] {
  return typeof turn === 'function' ? turn((name) => findRef(request, name)) : (turn ?? 'The script has ended.');
}

function findRef({ messages }: ModelRequest, name: string): string {
  const lines = messages.flatMap((message) => (message.role === 'tool' ? message.content.split('\n') : []));
  const ref = lines.flatMap((line) => (line.includes(name) && /\[(\w+)\]/.exec(line)?.[1]) || []).at(-1);
  if (!ref) throw new Error(`The script needs a control named "${name}", and the page has none.`);
  return ref;
}

export interface TourStop {
  title: string;
  /** Stays in the history, so it says that it is the tour's. */
  prompt: string;
  /** Capabilities that may start denied, and without which there is nothing to see. */
  needs?: string[];
  /** The turns to play. They follow the site as the first calls' results describe it, and never reset it. */
  script(firstResult: string, secondResult: string): Turn[];
}
