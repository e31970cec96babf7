import type { AgentOptions } from '../../agent/api.ts';
import type { Entry, Thread } from '../../agent/journal/entries.ts';
import type { AccountRecords, Records } from '../../agent/journal/records.ts';
import {
  closeStore,
  deferRecords,
  type AccountProblem,
  type AccountStatus,
  type DeviceRecords,
  type RecordsListener,
  type Store,
  type UnsentThread,
} from '../../agent/store.ts';
import { messageOf } from '../../common/error-message.ts';
import { ignore } from '../../common/ignore.ts';
import { randomId } from '../../common/random-id.ts';
import { copiesName, storagePrefix } from '../storage-prefix.ts';
import { isClaim, type Copy } from './copy.ts';
import { sendLeftovers, unmovedThreads, unsentThreads, withoutHeld, type Leftover } from './leftovers.ts';
import { problemOf } from './link.ts';
import { LocalOffer } from './local-offer.ts';
import { moveGrants, moveThreads } from './local-threads.ts';
import { checkRecords, openAccount, serverOf } from './open-account.ts';
import { repeat } from './repeat.ts';
import { takeUnsent } from './saved-copies.ts';
import { unclaimed, type SyncedRecords } from './synced-records.ts';

const RETRY_MS = 3000;
const ACCOUNT_NOTE = 'account';
const DEVICE_NOTE = 'device';

export interface AccountParts {
  /** The options that the history was opened for. */
  options: AgentOptions;
  /** The options as they are now. */
  latest(): AgentOptions;
  listener: RecordsListener;
  /** The user's history in this browser. */
  local: Store;
  /** Present where threads may be saved in this browser. */
  openAnonymous?(): Store;
}

/** History in the visitor's account. For as long as no account is known, it is the browser's own history. */
export function openAccountHistory(parts: AccountParts): Required<DeviceRecords> {
  const history = new AccountHistory(parts);
  return {
    ...deferRecords(() => history.records()),
    write: (thread, entries) => history.write(thread, entries),
    mayResume: async (id) => (await history.records()).mayResume?.(id) ?? true,
    forget: () => history.signOut(),
    erase: () => history.erase(),
    close: () => history.close(),
  };
}

/** Finds out whose account is signed in, and decides which records each call goes to. */
class AccountHistory {
  readonly #parts: AccountParts;
  readonly #server: AccountRecords;
  readonly #closed = new AbortController();
  /** Calls wait for this while threads move from the browser's records to the account's. */
  #settled: Promise<unknown>;
  #account: SyncedRecords | undefined;
  /** The account that was just signed out of, which still takes the writes that stop its runs. */
  #leaving: SyncedRecords | undefined;
  /** What waited in `#leaving` at the sign-out, and so is its to send. */
  #held: Promise<Copy[]> | undefined;
  #leftovers: Leftover[] = [];
  /** What the browser's own history held of the user's at the sign-out. */
  #unmoved: Promise<UnsentThread[]> | undefined;
  /** The account that was last in use. */
  #accountId: string | undefined;
  #status: AccountStatus = {};
  #cause: unknown;
  #device: string | undefined;
  #hasWrittenLocally = false;
  #isSignedOut = false;

  constructor(parts: AccountParts) {
    this.#parts = parts;
    this.#server = serverOf(parts.options, parts.latest);
    this.#report({});
    this.#settled = this.#start();
    const retry = async (isPrompted: boolean): Promise<void> => {
      if (isPrompted || this.#status.problem) await this.#connect();
    };
    repeat(retry, RETRY_MS, this.#closed.signal);
  }

  async records(): Promise<Records & Pick<DeviceRecords, 'mayResume'>> {
    await this.#settled;
    return this.#account ?? this.#parts.local.records;
  }

  async write(thread: Thread, entries: Entry[]): Promise<boolean> {
    if (thread.revision > 1 && this.#leaving) return this.#leaving.write(thread, entries);
    await this.#settled;
    if (thread.revision === 1) [this.#isSignedOut, this.#leaving, this.#unmoved] = [false, undefined, undefined];
    // A new thread may be the first since a sign-in that this page did not see.
    if (this.#status.problem ? isClaim({ entries }) : thread.revision === 1) await this.#connect();
    const records = await this.records();
    if (records !== this.#account) {
      if (this.#status.problem && isClaim({ entries })) throw unclaimed(this.#cause);
      this.#hasWrittenLocally = true;
    }
    return records.write(thread, entries);
  }

  signOut(): void {
    this.#parts.local.records.forget();
    this.#leaving ??= this.#account;
    this.#leaving?.close();
    if (this.#account) this.#held = this.#leaving?.waiting();
    this.#account = this.#device = undefined;
    this.#hasWrittenLocally = false;
    this.#isSignedOut = true;
    this.#report({ problem: undefined, localThreads: undefined });
  }

  /** Clears the device without waiting for the server, and then sends what was waiting. Gives what could not be sent. */
  async erase(): Promise<UnsentThread[]> {
    const { local, options, openAnonymous } = this.#parts;
    // The sign-out may have begun before this code had loaded.
    this.signOut();
    // A page that sets `user` late has read the account under no name until then.
    const users = openAnonymous ? [...new Set([options.user ?? '', ''])] : [];
    const taken = await Promise.all(users.map((user) => takeUnsent(copiesName(storagePrefix(user))).catch(() => [])));
    const unmoved = options.user ? await (this.#unmoved ??= unmovedThreads(local.records).catch(() => [])) : [];
    await local.records.erase?.();
    await this.#leaving?.flush().catch(ignore);
    const leftovers = withoutHeld(taken.flat(), (await this.#held) ?? []).concat(this.#leftovers.splice(0));
    this.#leftovers.push(...(await sendLeftovers(leftovers, (account) => this.#recordsOf(account))));
    // Another account's words are not for whoever is signing out.
    const own = this.#leftovers.filter(({ account }) => account === (this.#accountId ?? options.user));
    const waiting = (await this.#leaving?.waiting()) ?? [];
    return [...unsentThreads([...waiting, ...own.map(({ copy }) => copy)]), ...unmoved];
  }

  close(): void {
    this.#closed.abort();
    this.#parts.local.records.close?.();
    const account = this.#account;
    account?.flush().then(account.close, account.close);
  }

  get #isSeeking(): boolean {
    const { options, latest } = this.#parts;
    const isWanted = !this.#closed.signal.aborted && !this.#isSignedOut && latest().user === options.user;
    return isWanted && !this.#account && !this.#status.localThreads;
  }

  get #self(): string {
    const { sharedNotes } = this.#parts.local.tabs;
    this.#device ??= sharedNotes.get(DEVICE_NOTE) ?? randomId(12);
    sharedNotes.set(DEVICE_NOTE, this.#device);
    return this.#device;
  }

  async #start(): Promise<void> {
    const { local, options } = this.#parts;
    const account = await this.#identify();
    if (account !== undefined) return this.#arrive(account);
    // Without a `user`, whoever is at this browser may not be the one who was here last.
    const last = options.user ? local.tabs.sharedNotes.get(ACCOUNT_NOTE) : undefined;
    if (last !== undefined) this.#enter(last);
  }

  async #connect(): Promise<void> {
    const account = this.#isSeeking ? await this.#identify() : undefined;
    if (account !== undefined) await this.#holdCalls(() => this.#arrive(account));
  }

  async #identify(): Promise<string | undefined> {
    const { user = '' } = this.#parts.options;
    try {
      checkRecords(this.#server);
      const account = this.#server.account ? await this.#server.account() : user;
      if (this.#isSeeking) this.#setProblem(undefined);
      return account;
    } catch (error) {
      const problem = problemOf(error);
      // A visitor who is not signed in, and whom the page does not name, simply has the browser's own history.
      if (this.#isSeeking) this.#setProblem(problem === 'signed_out' && !user ? undefined : problem, error);
    }
  }

  /** The server has named the account. The user's local threads are surely its own only if the two names agree. */
  async #arrive(account: string): Promise<void> {
    if (!this.#isSeeking) return;
    const { local, options, openAnonymous } = this.#parts;
    const server = this.#recordsOf(account);
    if (options.user) local.tabs.sharedNotes.set(ACCOUNT_NOTE, account);
    if (account && account === options.user) {
      const moved = local.records.threads().then((threads) => moveThreads(local.records, threads, server, this.#self));
      // Those that are left are offered like any others.
      await moved.then(() => moveGrants(local.records, server)).catch(warn);
    }
    const anonymous = options.user ? openAnonymous?.() : undefined;
    // Closed records still answer, and let go of their database after each use.
    if (anonymous) closeStore(anonymous);
    const offer = new LocalOffer(anonymous ? [local, anonymous] : [local], local.tabs.sharedNotes, account);
    const [threads, left] = await Promise.all([offer.threads(), local.records.threads()]);
    if (!this.#isSeeking) return;
    // What this page has written stays in view until the visitor has chosen.
    if (!(threads.length && left.length && this.#hasWrittenLocally)) this.#enter(account);
    if (!threads.length) return;
    const choose = (act: () => Promise<void>) => (): Promise<void> =>
      this.#holdCalls(async () => {
        await act();
        this.#enter(account);
        this.#report({ localThreads: undefined });
      });
    const move = choose(() => offer.accept(server, this.#self));
    this.#report({ localThreads: { ids: threads.map(({ id }) => id), move, leave: choose(() => offer.decline()) } });
  }

  #enter(account: string): void {
    if (this.#account || this.#isSignedOut) return;
    const { options, listener, openAnonymous } = this.#parts;
    const records: SyncedRecords = openAccount(options, {
      account,
      listener,
      server: this.#recordsOf(account),
      self: this.#self,
      isSaved: !!openAnonymous,
      problem: this.#status.problem,
      onProblem: (problem, cause) => this.#account === records && this.#setProblem(problem, cause),
    });
    this.#account = records;
    this.#accountId = account;
    if (this.#closed.signal.aborted) this.close();
  }

  async #holdCalls(change: () => Promise<void>): Promise<void> {
    const changed = this.#settled.then(change);
    this.#settled = changed.catch(ignore);
    await changed.finally(() => this.#parts.listener.onChanged());
  }

  #recordsOf(account: string): Records {
    return this.#server.forAccount?.(account) ?? this.#server;
  }

  #setProblem(problem: AccountProblem | undefined, cause?: unknown): void {
    this.#cause = cause;
    if (problem === this.#status.problem) return;
    if (problem && cause) warn(cause);
    this.#report({ problem });
  }

  #report(change: AccountStatus): void {
    this.#status = { ...this.#status, ...change };
    this.#parts.listener.onAccount(this.#status);
  }
}

function warn(cause: unknown): void {
  console.warn(`[agent-chat] The account's history: ${messageOf(cause)}`);
}
