import type { Agent } from '../../agent/api.ts';
import { LOADING_VIEW, type View } from '../../agent/view/view.ts';
import type { AgentController } from './agent-controller.ts';

type Methods = Record<string | symbol, (...args: unknown[]) => unknown>;

/** An `Agent` that can be used before the real one has been downloaded. Each use is passed on as soon as it has. */
export function standInFor(agents: AgentController): Agent {
  /** Methods are made when asked for. `then` is none of them, or the stand-in would be taken for a promise. */
  const passingOn = (call: (name: string, args: unknown[]) => unknown, own: object = {}): never =>
    new Proxy(own as Methods, {
      get: (target, name) =>
        name in target || typeof name !== 'string' || name === 'then'
          ? target[name]
          : (...args: unknown[]) => call(name, args),
    }) as never;
  const later = (name: string, args: unknown[], part?: 'threads'): Promise<unknown> =>
    agents.use((agent) => ((part ? agent[part] : agent) as unknown as Methods)[name]!(...args));

  return passingOn(
    (name, args) => {
      if (/^(note|tool)$/.test(name)) return (agents.agent as unknown as Methods | undefined)?.[name]!(...args);
      const result = later(name, args);
      // These give a function that undoes them, and must give it at once.
      return /^(subscribe|on|add.*)$/.test(name) ? () => void result.then((undo) => (undo as () => void)()) : result;
    },
    {
      get view(): View {
        if (!agents.agent) agents.use(() => {}).catch(console.error);
        return agents.agent?.view ?? LOADING_VIEW;
      },
      threads: passingOn((name, args) => later(name, args, 'threads')),
    },
  );
}
