import { useInsertionEffect, useLayoutEffect, useReducer, useRef, type DependencyList } from 'react';
import { flushSync } from 'react-dom';
import type { AgentChat, State, Tool } from '../index.ts';
import type { Untyped } from '../agent/tools/tool.ts';
import { redrawCards, throughReact } from './cards.ts';
import { registerOffer } from './registry.ts';

export interface HookOptions {
  /** The `id` of the one `<AgentChat>` that gets this. Default: all of them. */
  chat?: string;
  /** Default: true. */
  enabled?: boolean;
}

/** The methods that may set React state, which the agent's next call must find rendered. */
const WRITERS = ['execute', 'undo', 'set'];

/** Offers a tool while the component is mounted. Every call uses the latest render's definition. */
export function useAgentTool<Args = Untyped, Data = unknown>(tool: Tool<Args, Data>, options?: HookOptions): void {
  const add = (chat: AgentChat, live: Tool): (() => void) => {
    const render = tool.render && throughReact((card) => live.render?.(card));
    return chat.addTool(Object.create(live, { render: { value: render } }));
  };
  useOffer(tool as Tool, add, [tool.name, tool.capability, !tool.render], options);
  useLayoutEffect(() => redrawCards(tool.name));
}

/** Tells the model what is selected or open while the component is mounted. `undefined` tells it nothing. */
export function useAgentContext(value: unknown, options?: HookOptions): void {
  useOffer({ value }, (chat, live) => chat.addContext(() => live.value), [], options);
}

/** Shares state while the component is mounted. Every read and write uses the latest render's `get` and `set`. */
export function useAgentState<Value>(state: State<Value>, options?: HookOptions): void {
  // The state tools are built from the description and the schema, so a change to either shares it anew.
  const { name, description, schema, set } = state;
  useOffer(state, (chat, live) => chat.addState(live), [name, description, schema, !set], options);
}

function useOffer<Definition extends object>(
  definition: Definition,
  add: (chat: AgentChat, live: Definition) => () => void,
  dependencies: DependencyList,
  { chat, enabled = true }: HookOptions = {},
): void {
  const latest = useRef(definition);
  const [, render] = useReducer((count: number) => count + 1, 0);
  // At commit, so that a render which React abandons is never seen.
  useInsertionEffect(() => {
    latest.current = definition;
  });
  useLayoutEffect(() => {
    if (!enabled) return;
    const live = new Proxy({} as Definition, {
      get(_, key) {
        const value: unknown = Reflect.get(latest.current, key);
        if (typeof value !== 'function' || !WRITERS.includes(key as string)) return value;
        return async (...args: unknown[]): Promise<unknown> => {
          try {
            return await value.apply(latest.current, args);
          } finally {
            // React renders every pending update along with this one.
            flushSync(render);
          }
        };
      },
    });
    return registerOffer((element) => (chat === undefined || element.id === chat ? add(element, live) : undefined));
  }, [...dependencies, chat, enabled]);
}
