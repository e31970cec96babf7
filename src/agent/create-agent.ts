import type { Agent, AgentOptions, RunResult } from './api.ts';
import type { Parts } from './parts.ts';
import { Session } from './user-scope.ts';
import { checkStates, checkTools } from './tools/tool.ts';
import type { View } from './view/view.ts';

/** Puts the public face on a session, and swaps the session when the user changes. */
export function assembleAgent(parts: Parts, initial: AgentOptions): Agent {
  const events = new EventTarget();
  const warned = new Set<string>();
  const awaitingOptions: (() => void)[] = [];
  let options = checked(initial);
  let view: View | undefined;
  let changeDue = false;

  // One read from the network can bring a thousand tokens, and subscribers hear of them together.
  const notify = (): void => {
    view = undefined;
    if (changeDue) return;
    changeDue = true;
    queueMicrotask(() => {
      changeDue = false;
      events.dispatchEvent(new Event('change'));
    });
  };
  const on = (name: string, listener: (event: never) => void): (() => void) => {
    events.addEventListener(name, listener as EventListener);
    return () => events.removeEventListener(name, listener as EventListener);
  };
  const openSession = ({ user } = options): Session =>
    new Session(parts, {
      options: () => options,
      notify,
      nextOptions: () => new Promise((wake) => awaitingOptions.push(wake)),
      emit(name, detail) {
        // Once another user has taken over, all that may be heard of the last one is that their run is over.
        const replaced = user !== options.user;
        if (replaced && name !== 'run-end') return false;
        const shown = replaced ? { threadId: detail.threadId, status: 'stopped', text: '' } : detail;
        return events.dispatchEvent(new CustomEvent(name, { detail: shown, cancelable: name === 'tool-call' }));
      },
      warn(message) {
        if (!warned.has(message)) console.warn(`[agent-chat] ${message}`);
        warned.add(message);
      },
    });
  let session = openSession();

  const configure = (changes: AgentOptions): void => {
    const before = options;
    options = checked({ ...options, ...changes });
    if (historyOf(before) !== historyOf(options)) {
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
      return (view ??= session.view);
    },
    // Looks the session up on each call, so that a reference kept from before a change of user is harmless.
    threads: new Proxy(session.threads, {
      get: (_, method: keyof Agent['threads']) =>
        session.threads[method] && ((...args: never[]) => Reflect.apply(session.threads[method], undefined, args)),
    }),
    subscribe: (listener) => on('change', () => listener()),
    on: on as Agent['on'],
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
      return (await import('./gate/undo.ts')).undoCall(host, current.journal, callId);
    },

    edit: (entryId, text) => session.current.branch(entryId, text),
    regenerate: (entryId) => session.current.branch(entryId),
    switchBranch: (entryId) => session.current.switchBranch(entryId),
    loadEarlier: () => session.current.transcript.loadEarlier().then(notify),

    async permissions() {
      const { host } = session;
      return (await import('./gate/approvals.ts')).listPermissions(host);
    },
    revoke: (name) => session.host.store.setGrant(name, false),
    note: (key) => session.host.store.note(`site:${key}`),
    setNote: (key, value) => session.host.store.setNote(`site:${key}`, value),
    signOut: () => session.signOut(),
    close: () => void session.close(),
  };
}

/** Equal for options that name the same history. */
function historyOf({ user, history, retentionDays }: AgentOptions): string {
  return JSON.stringify([user, history === 'indexeddb' && [retentionDays]]);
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
  const origin = options.origin && new URL(options.origin).origin;
  return { ...options, history: history as AgentOptions['history'], user: String(options.user ?? ''), origin };
}
