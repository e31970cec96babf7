import { useCallback, useMemo, useSyncExternalStore } from 'react';
import type { Agent, View } from '../index.ts';
import { LOADING_VIEW } from '../agent/view/view.ts';
import { findChat, registerOffer } from './registry.ts';

/**
 * The view and every action of a mounted `<AgentChat>`, or of the one with the given `id`. The component renders again
 * whenever the view changes. The actions keep their identity, so they are safe to list as dependencies.
 */
export function useAgent(id?: string): Agent {
  const subscribe = useCallback(
    (onChange: () => void) =>
      registerOffer((element) =>
        id === undefined || element.id === id ? element.agent.subscribe(onChange) : undefined,
      ),
    [id],
  );
  const view = useSyncExternalStore<View>(
    subscribe,
    () => findChat(id)?.agent.view ?? LOADING_VIEW,
    () => LOADING_VIEW,
  );
  const actions = useMemo(() => actionsOf(id), [id]);
  return useMemo(() => Object.create(actions, { view: { value: view } }), [actions, view]);
}

/** Each action looks the chat up when it is called, since it may mount later than the component that uses it. */
function actionsOf(id: string | undefined): Agent {
  const agent = (): Agent => {
    const chat = findChat(id);
    if (!chat) throw new Error(`useAgent needs a mounted <AgentChat${id ? ` id="${id}"` : ''}>.`);
    return chat.agent;
  };
  const forward = (target: () => object, made: Record<PropertyKey, unknown> = {}): never =>
    new Proxy(made, {
      get: (_, name) =>
        typeof name !== 'string' || name === 'then'
          ? undefined
          : (made[name] ??= (...args: unknown[]) => Reflect.get(target(), name)(...args)),
    }) as never;
  return forward(agent, { threads: forward(() => agent().threads) });
}
