import type { RunResult, SendOptions } from './api.ts';
import { announce } from './loop/announce.ts';
import { closing, partialText } from './loop/driver.ts';
import type { DecisionFact, Fact, Message, RunSettings, ToolChoice } from './journal/entries.ts';
import type { Services } from './services.ts';
import { Journal, type Change } from './journal/journal.ts';
import { awaitsAnswer, carriedSettings, openCalls, isRunApproved } from './journal/run.ts';
import { toJsonSchema } from './tools/schema/schema.ts';
import { Supervisor } from './loop/supervisor.ts';
import { titleOf } from './journal/title.ts';
import type { Schema } from './tools/tool.ts';
import { ignore } from '../common/ignore.ts';
import { loadExtras } from './load-extras.ts';
import { ItemList } from './view/item-list.ts';
import type { View } from './view/view.ts';

const GO_ON: Fact = {
  type: 'notice',
  kind: 'reminder',
  text: '[Your reply was cut off. Go on from where it stopped.]',
};

/** One open thread, and what a visitor can do in it. Each act is a write to the journal, which the driver then obeys. */
export class Conversation {
  readonly journal: Journal;
  readonly supervisor: Supervisor;
  readonly items: ItemList;
  readonly loaded: Promise<void>;
  readonly services: Services;
  readonly #stopNote: string;
  #loading = true;

  /** `onChange` is called once the thread has loaded, and after each change to it. */
  constructor(services: Services, threadId: string, onChange: () => void) {
    this.services = services;
    this.#stopNote = `stop:${threadId}`;
    this.journal = new Journal(services.records, threadId, (written) => {
      if (written) services.changed(threadId);
      onChange();
      this.supervisor.sync(!!written?.length);
      announce(services, this.journal, written ?? []);
      services.notify();
      const last = written?.at(-1);
      if (last?.type === 'stop' && last.status === 'done' && services.options().followUps) {
        loadExtras().then(({ suggestFollowUps }) => suggestFollowUps(services, this.journal), ignore);
      }
    });
    this.supervisor = new Supervisor(services, this.journal);
    this.items = new ItemList(this.journal);
    const refreshed = this.journal.refresh();
    const stoppedAt = services.tabs.sharedNotes.get(this.#stopNote);
    this.loaded = Promise.all([refreshed, stoppedAt && this.#close(Number(stoppedAt))]).then(() => {
      this.#loading = false;
      onChange();
      services.notify();
    });
  }

  get status(): View['status'] {
    const { run, thread } = this.journal;
    if (this.supervisor.active && openCalls(run).some(awaitsAnswer)) return 'approval';
    if (this.supervisor.active && !thread.elsewhere) return 'running';
    return this.#loading ? 'loading' : this.hasOpenRun ? 'interrupted' : 'idle';
  }

  get hasOpenRun(): boolean {
    return !!this.journal.run && !this.journal.run.stop;
  }

  get view(): Pick<
    View,
    'threadId' | 'status' | 'queue' | 'items' | 'hasEarlier' | 'progress' | 'followUps' | 'runApproved' | 'elsewhere'
  > {
    const { thread } = this.journal;
    const { active } = this.supervisor;
    return {
      threadId: thread.id,
      status: this.status,
      elsewhere: thread.elsewhere,
      queue: thread.queue,
      runApproved: isRunApproved(this.journal),
      progress: active?.progress,
      followUps: thread.followUps?.after === thread.head ? thread.followUps.texts : undefined,
      ...this.items.read(!!active, active?.liveTurn),
    };
  }

  async send(text: string, { toolChoice, output, signal, attachments, context }: SendOptions = {}): Promise<RunResult> {
    if (typeof text !== 'string' || !(text.trim() || attachments?.length)) throw new TypeError('The message is empty.');
    const message: Message = { text, ...(attachments?.length && { attachments }) };
    if (context != null) message.context = await (await loadExtras()).writeContext(this.services, context);
    const { journal, supervisor } = this;
    for (;;) {
      if (supervisor.closed) throw new Error('The agent is closed.');
      if (signal?.aborted) return { status: 'stopped', text: '' };
      const accepted = await journal.update(async () => {
        // A run on another device is closed instead, since the visitor is here now.
        if (supervisor.active && !journal.thread.elsewhere) {
          // A message with settings of its own cannot join another's run.
          if (toolChoice || output) return;
          // Writing a message is another way to answer a question.
          const asked = openCalls(journal.run).filter(
            (record) => awaitsAnswer(record) && record.question!.type === 'ask',
          );
          const facts = asked.map(({ call }): Fact => ({ type: 'reply', callId: call.id }));
          return { facts, thread: { queue: [...journal.thread.queue, message] } };
        }
        const settings = {
          toolChoice: readToolChoice(toolChoice),
          outputSchema: output && (await toJsonSchema(output)),
        };
        const change = this.#opening({ type: 'user', ...message, ...settings }, output);
        return { ...change, thread: { ...change.thread, title: journal.thread.title || titleOf(message) } };
      });
      const { result } = supervisor;
      if (!accepted) {
        // Whatever stopped that run, such as a sign-out, is meant for this message too.
        if ((await result).status === 'stopped') return { status: 'stopped', text: '' };
        continue;
      }
      const stop = (): void => void this.stop();
      if (signal?.aborted) stop();
      signal?.addEventListener('abort', stop);
      return result.finally(() => signal?.removeEventListener('abort', stop));
    }
  }

  /** With `onlyOwn`, a run on another device goes on. */
  stop({ onlyOwn = false } = {}): Promise<void> {
    const { active } = this.supervisor;
    // The page may unload before the write lands. A note is saved at once, and the next page finishes the job.
    this.services.tabs.sharedNotes.set(this.#stopNote, String(Date.now()));
    const closed = this.#close(Infinity, active && partialText(active), onlyOwn);
    active?.end();
    return closed;
  }

  async resume(): Promise<RunResult> {
    const { journal, supervisor } = this;
    await journal.update(() => {
      const { run } = journal;
      // Another device's run is closed and continued afresh, so that no call planned for its page runs on this one.
      if (!run || !(run.stop || journal.thread.elsewhere)) return;
      const settings = carriedSettings(run, !run.steps.length);
      const change = this.#opening({ type: 'continue', ...settings }, settings.outputSchema && supervisor.output);
      if (run.stop?.status === 'done' && run.steps.at(-1)?.turn.cutOff === 'length') change.facts!.push(GO_ON);
      return change;
    });
    supervisor.resume();
    return supervisor.result;
  }

  async decide(decision: Omit<DecisionFact, 'type'>, always?: boolean): Promise<void> {
    const [{ decide }] = await Promise.all([loadExtras(), this.loaded]);
    await decide(this.services, this.journal, decision, always);
  }

  /** Stops the open run, unless it was opened after the given time. */
  async #close(openedBy: number, partial?: string, onlyOwn?: boolean): Promise<void> {
    const { journal } = this;
    await journal.update(() =>
      journal.run && journal.run.entries[0]!.at <= openedBy && !(onlyOwn && journal.thread.elsewhere)
        ? closing(journal, { status: 'stopped', partialText: partial })
        : undefined,
    );
    this.services.tabs.sharedNotes.set(this.#stopNote, undefined);
  }

  /** Opens a run, first closing one that was left interrupted. */
  #opening(fact: Fact & RunSettings, output: Schema | undefined): Change {
    this.supervisor.output = output;
    const { facts = [], thread } = closing(this.journal, { status: 'stopped' }) ?? {};
    return { facts: [...facts, fact], thread };
  }
}

function readToolChoice(choice: SendOptions['toolChoice']): ToolChoice | undefined {
  return typeof choice === 'string' && !/^(auto|required|any|none)$/.test(choice)
    ? { name: choice }
    : (choice as ToolChoice);
}
