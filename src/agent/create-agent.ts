import type { Agent, AgentOptions, RunResult } from './api.ts';
import type { Parts } from './parts.ts';
import { checkOptions, historyOf } from './check-options.ts';
import type { Conversation } from './conversation.ts';
import { listPermissions } from './gate/permissions.ts';
import { undoCall } from './gate/undo.ts';
import { UserScope } from './user-scope.ts';
import type { View } from './view/view.ts';

/** Builds the public `Agent` on a user's scope, which it replaces when the user or their history changes. */
export function assembleAgent(parts: Parts, initial: AgentOptions): Agent {
  const events = new EventTarget();
  const warned = new Set<string>();
  const awaitingOptions: (() => void)[] = [];
  let options = checkOptions(initial);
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
  const openScope = ({ user } = options): UserScope =>
    new UserScope(parts, {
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
  let scope = openScope();
  const current = (): Conversation => scope.conversations.current;

  const configure = (changes: AgentOptions): void => {
    const before = options;
    options = checkOptions({ ...options, ...changes });
    if (historyOf(before) !== historyOf(options)) {
      void scope.close(before.user === options.user ? undefined : scope.conversations.stopAll());
      scope = openScope();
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
      return (view ??= scope.view);
    },
    // Looks the scope up on each call, so that a reference kept from before a change of user is harmless.
    threads: new Proxy(scope.threads, {
      get: (_, method: keyof Agent['threads']) =>
        scope.threads[method] && ((...args: never[]) => Reflect.apply(scope.threads[method], undefined, args)),
    }),
    subscribe: (listener) => on('change', () => listener()),
    on: on as Agent['on'],
    configure,
    addTool: (tool) => register('tools', tool),
    addState: (state) => register('states', state),
    tool: (name) => scope.services.toolbox.lastSeen(name),

    send(text, sendOptions) {
      scope.conversations.bookmark();
      return current().send(text, sendOptions) as Promise<RunResult<never>>;
    },
    stop: () => current().stop(),
    resume: () => current().resume(),
    approve: async (callId, { args, always } = {}) =>
      scope.conversations.withCall(callId).decide({ callId, approved: true, arguments: JSON.stringify(args) }, always),
    deny: (callId, reason) =>
      scope.conversations.withCall(callId).decide({ callId, approved: false, reason: reason?.trim() }),
    undo: (callId) => undoCall(scope.services, current().journal, callId),

    edit: (entryId, text) => current().branch(entryId, text),
    regenerate: (entryId) => current().branch(entryId),
    switchBranch: (entryId) => current().switchBranch(entryId),
    loadEarlier: () => current().items.loadEarlier().then(notify),

    permissions: () => listPermissions(scope.services),
    revoke: (name) => scope.services.records.setGrant(name, false),
    note: (key) => scope.services.tabs.notes.get(`site:${key}`),
    setNote: (key, value) => scope.services.tabs.notes.set(`site:${key}`, value),
    signOut: () => scope.signOut(),
    close: () => void scope.close(),
  };
}
