import type { Agent, AgentEvents, AgentOptions, RunResult } from './api.ts';
import type { Parts } from './parts.ts';
import { checkOptions, isSameHistory } from './check-options.ts';
import type { Conversation } from './conversation.ts';
import { loadExtras, type Extras } from './load-extras.ts';
import { toPlainData } from '../common/plain-data.ts';
import type { Services } from './services.ts';
import { closeStore, eraseStore, UNHEARD, type UnsentThread } from './store.ts';
import type { State, Tool } from './tools/tool.ts';
import { UserScope } from './user-scope.ts';
import type { View } from './view/view.ts';

/** What `addTool`, `addState` and `addContext` gave, which `configure` leaves alone. */
interface Added {
  tools: Tool[];
  states: State[];
  contexts: (() => unknown)[];
}

/** Builds the public `Agent` on a user's scope, which it replaces when the user or their history changes. */
export function assembleAgent(parts: Parts, initial: AgentOptions): Agent {
  const events = new EventTarget();
  const warned = new Set<string>();
  const awaitingOptions: (() => void)[] = [];
  let given = initial;
  let added: Added = { tools: [], states: [], contexts: [] };
  /** What was given, with what was added. */
  let options = checkOptions(initial);
  let view: View | undefined;
  let historyVersion = 0;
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
  const notifyOfHistory = (): void => {
    historyVersion++;
    notify();
  };
  const warn = (message: string): void => {
    if (!warned.has(message)) console.warn(`[agent-chat] ${message}`);
    warned.add(message);
  };
  const on = (name: string, listener: (event: never) => void): (() => void) => {
    events.addEventListener(name, listener as EventListener);
    return () => events.removeEventListener(name, listener as EventListener);
  };
  const dispatch = (name: keyof AgentEvents, detail: unknown): boolean =>
    events.dispatchEvent(new CustomEvent(name, { detail, cancelable: name === 'tool-call' }));
  const openScope = (anonymous?: UserScope): UserScope => {
    const { user } = options;
    const emit: Services['emit'] = (name, detail) => {
      if (user === options.user) return dispatch(name, detail);
      // Once another user has taken over, all that may be heard of the last one is that their run is over.
      if (name === 'run-end')
        dispatch(name, { threadId: (detail as AgentEvents['run-end']).threadId, status: 'stopped', text: '' });
      return false;
    };
    const nextOptions = (): Promise<void> => new Promise((wake) => awaitingOptions.push(wake));
    return new UserScope(
      parts,
      { options: () => options, notify, notifyOfHistory, nextOptions, emit, warn },
      anonymous,
    );
  };
  let scope = openScope();
  /** The named user who was set before the present one, until they are signed out. */
  let former: { user: string; closed?: Promise<void> } | undefined;
  const current = (): Conversation => scope.conversations.current;

  /** Acts on the conversation that is showing now, though another may be by the time the code has loaded. */
  const withExtras = <Result>(
    act: (extras: Extras, conversation: Conversation) => Promise<Result>,
    conversation = current(),
  ): Promise<Result> => loadExtras().then((extras) => act(extras, conversation));

  const configure = (changes: AgentOptions, extra = added): void => {
    const before = options;
    const next = { ...given, ...changes };
    const tools = [...(next.tools ?? []), ...extra.tools];
    options = checkOptions({
      ...next,
      tools,
      contexts: [...(next.contexts ?? []), ...extra.contexts],
      states: [...(next.states ?? []), ...extra.states],
    });
    // Built-in state tools are made again when the list is another.
    if (!('states' in changes) && extra.states === added.states) options.states = before.states;
    [given, added] = [next, extra];
    if (!isSameHistory(before, options)) {
      const closed = scope.close(before.user === options.user ? undefined : scope.conversations.stopAll());
      if (before.user && before.user !== options.user) former = { user: before.user, closed };
      scope = openScope(!before.user && before.history === options.history && !before.historyUrl ? scope : undefined);
    }
    if (before.user !== options.user) dispatch('user-change', { adopted: !before.user });
    for (const wake of awaitingOptions.splice(0)) wake();
    notifyOfHistory();
  };
  const register = <Key extends keyof Added>(key: Key, item: Added[Key][number]): (() => void) => {
    configure({}, { ...added, [key]: [...added[key], item] });
    return () => configure({}, { ...added, [key]: added[key].filter((other) => other !== item) });
  };

  async function signOut({ user = options.user || former?.user || parts.lastUser?.() } = {}): Promise<UnsentThread[]> {
    const closed = former?.closed;
    former = undefined;
    if (!user || user === options.user) return scope.signOut();
    const store = parts.openStore({ ...options, user }, UNHEARD);
    // The sign-out is meant for someone else, so older anonymous threads stay, unless this tab has written there since.
    const [unsent] = await Promise.all([eraseStore(store, closed), !options.user && scope.hasVisit && scope.signOut()]);
    closeStore(store);
    dispatch('user-change', { adopted: false });
    return unsent;
  }

  return {
    get view() {
      return (view ??= { ...scope.view, historyVersion });
    },
    // Looks the scope up on each call, so that a reference kept from before a change of user is harmless.
    threads: new Proxy(scope.threads, {
      get: (_, method: keyof Agent['threads']) =>
        scope.threads[method] && ((...args: never[]) => Reflect.apply(scope.threads[method], undefined, args)),
    }),
    subscribe: (listener) => on('change', () => listener()),
    on: on as Agent['on'],
    configure: (changes) => configure(changes),
    addTool: (tool) => register('tools', tool),
    addState: (state) => register('states', state),
    addContext: (read) => register('contexts', read),
    tool: (name) => scope.services.toolbox.lastSeen(name),

    send(text, sendOptions) {
      scope.conversations.bookmark();
      return current().send(text, sendOptions) as Promise<RunResult<never>>;
    },
    stop: () => current().stop(),
    resume: () => current().resume(),
    approve: async (callId, { args, always, forRun } = {}) =>
      scope.conversations
        .withCall(callId)
        .decide({ callId, approved: true, forRun, arguments: JSON.stringify(toPlainData(args)) }, always),
    deny: (callId, reason) =>
      scope.conversations.withCall(callId).decide({ callId, approved: false, reason: reason?.trim() }),
    answer: (callId, value) =>
      withExtras(
        async ({ reply }, { services, journal, loaded }) => loaded.then(() => reply(services, journal, callId, value)),
        scope.conversations.withCall(callId),
      ),
    undo: (callId) => withExtras(({ undoCall }, { services, journal }) => undoCall(services, journal, callId)),

    edit: (entryId, text) => withExtras(({ startBranch }, conversation) => startBranch(conversation, entryId, text)),
    regenerate: (entryId) => withExtras(({ startBranch }, conversation) => startBranch(conversation, entryId)),
    switchBranch: (entryId) => withExtras(({ switchBranch }, conversation) => switchBranch(conversation, entryId)),
    loadEarlier: () => current().items.loadEarlier().then(notify),
    rate: (entryId, rating) => withExtras(({ rate }, conversation) => rate(conversation, entryId, rating)),

    permissions: () => withExtras(({ listPermissions }, { services }) => listPermissions(services)),
    async revoke(name) {
      const { records, changed } = scope.services;
      await records.setGrant(name, false);
      changed();
    },
    note: (key) => scope.services.tabs.notes.get(`site:${key}`),
    setNote: (key, value) => scope.services.tabs.notes.set(`site:${key}`, value),
    signOut,
    close: () => void scope.close(),
  };
}
