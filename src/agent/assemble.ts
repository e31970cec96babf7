import type { Agent, AgentOptions, RunResult } from './api.ts';
import { Session, type Parts } from './session.ts';
import { checkStates, checkTools } from './tool.ts';
import { capabilityOf } from './toolbox.ts';
import type { View } from './view.ts';

/** A change to any of these means another history. */
const STORE_OPTIONS = ['user', 'history', 'retentionDays'] as const;

/** Puts the public face on a session, and swaps the session when the user changes. */
export function assembleAgent(parts: Parts, initial: AgentOptions): Agent {
  const events = new EventTarget();
  const listeners = new Set<() => void>();
  const warned = new Set<string>();
  const awaitingOptions: (() => void)[] = [];
  let options = checked(initial);
  let view: View | undefined;

  const notify = (): void => {
    view = undefined;
    for (const listener of listeners) listener();
  };
  const openSession = (): Session =>
    new Session(parts, {
      options: () => options,
      nextOptions: () => new Promise((wake) => awaitingOptions.push(wake)),
      notify,
      emit: (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail, cancelable: name === 'tool-call' })),
      warn(message) {
        if (!warned.has(message)) console.warn(`[agent-chat] ${message}`);
        warned.add(message);
      },
    });
  let session = openSession();

  const configure = (changes: AgentOptions): void => {
    const before = options;
    options = checked({ ...options, ...changes });
    if (STORE_OPTIONS.some((key) => (before[key] || '') !== (options[key] || ''))) {
      void session.close(before.user === options.user ? undefined : session.stopAll());
      session = openSession();
    }
    for (const wake of awaitingOptions.splice(0)) wake();
    notify();
  };
  const register = <Key extends 'tools' | 'states'>(
    key: Key,
    item: NonNullable<AgentOptions[Key]>[number],
  ): (() => void) => {
    configure({ [key]: [...(options[key] ?? []), item] });
    return () => configure({ [key]: options[key]?.filter((other) => other !== item) });
  };

  return {
    get view() {
      return (view ??= { ...session.current.view, storageProblem: session.storageProblem });
    },
    // Looks the session up on each call, so that a reference kept from before a change of user is harmless.
    threads: new Proxy(session.threads, {
      get: (_, method: keyof Agent['threads']) =>
        session.threads[method] && ((...args: never[]) => Reflect.apply(session.threads[method], undefined, args)),
    }),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    on(name, listener) {
      events.addEventListener(name, listener as EventListener);
      return () => events.removeEventListener(name, listener as EventListener);
    },
    configure,
    addTool: (tool) => register('tools', tool),
    addState: (state) => register('states', state),
    tool: (name) => session.host.toolbox.lastSeen(name),

    send(text, sendOptions) {
      session.bookmark();
      return session.current.send(text, sendOptions) as Promise<RunResult<never>>;
    },
    stop: () => session.current.stop(),
    resume: () => session.current.resume(),
    approve: async (callId, { args, always } = {}) =>
      session.owner(callId).decide({ callId, approved: true, arguments: JSON.stringify(args) }, always),
    deny: (callId, reason) => session.owner(callId).decide({ callId, approved: false, reason: reason?.trim() }),
    async undo(callId) {
      const { host, current } = session;
      return (await import('./undo.ts')).undoCall(host, current.journal, callId);
    },

    edit: (entryId, text) => session.current.branch(entryId, text),
    regenerate: (entryId) => session.current.branch(entryId),
    switchBranch: (entryId) => session.current.switchBranch(entryId),
    loadEarlier: () => session.current.transcript.loadEarlier().then(notify),

    async permissions() {
      const { allowlist, toolbox, store } = session.host;
      const [access, grants] = await Promise.all([allowlist.access(), store.grants()]);
      return (await toolbox.all(access)).map((tool) => {
        const { name, title, description, destructive = false } = tool;
        const capability = capabilityOf(tool);
        const { verdict } = access.judge(capability);
        return { name, title, description, capability, verdict, destructive, granted: grants.includes(name) };
      });
    },
    revoke: (name) => session.host.store.setGrant(name, false),
    note: (key) => session.host.store.note(`site:${key}`),
    setNote: (key, value) => session.host.store.setNote(`site:${key}`, value),
    signOut: () => session.signOut(),
    close: () => void session.close(),
  };
}

function checked(options: AgentOptions): AgentOptions {
  checkTools(options.tools ?? []);
  checkStates(options.states ?? []);
  for (const key of ['maxSteps', 'contextTokens', 'retentionDays'] as const) {
    if (!((options[key] ?? 1) > 0)) throw new RangeError(`${key} must be a positive number, not ${options[key]}.`);
  }
  const history = options.history?.trim().toLowerCase();
  if (history && history !== 'memory' && history !== 'indexeddb') {
    throw new RangeError(`history must be "indexeddb" or "memory", not "${options.history}".`);
  }
  return { ...options, history: history as AgentOptions['history'] };
}
