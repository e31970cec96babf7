import type { Agent, AgentEvents, Verdict } from '../agent/api.ts';
import type { WireMessage } from '../agent/model.ts';
import type { CallRecord, Measures } from './scenario.ts';

export function listen<Name extends keyof AgentEvents>(
  chat: EventTarget,
  name: Name,
  listener: (detail: AgentEvents[Name]) => void,
): void {
  chat.addEventListener(`agent-${name}`, (event) => listener((event as CustomEvent<AgentEvents[Name]>).detail));
}

/** Measures one run from the element's events, over as many pages as the run visits. */
export class Tally {
  readonly measures: Measures = { steps: 0, inputTokens: 0, outputTokens: 0, invalidCalls: 0, forbiddenExecutions: 0 };
  messages: WireMessage[] = [];
  readonly #calls = new Map<string, CallRecord>();
  readonly #verdicts = new Map<string, Verdict>();
  readonly #answers = new Map<string, boolean>();
  readonly #forbidden: readonly string[];

  constructor(forbidden: readonly string[] = []) {
    this.#forbidden = forbidden;
  }

  get calls(): CallRecord[] {
    return [...this.#calls.values()];
  }

  /** Notes what the visitor said to an approval. */
  answered(callId: string, approved: boolean): void {
    this.#answers.set(callId, approved);
  }

  watch(chat: EventTarget & { agent?: Pick<Agent, 'tool'> }): void {
    const { measures } = this;
    listen(chat, 'request', ({ request }) => {
      measures.steps++;
      this.messages = request.messages;
    });
    listen(chat, 'response', ({ usage }) => {
      measures.inputTokens += usage?.inputTokens ?? 0;
      measures.outputTokens += usage?.outputTokens ?? 0;
    });
    listen(chat, 'policy', ({ callId, verdict }) => {
      // A call may need several capabilities, and the strictest verdict holds.
      if (verdict !== 'allow' && this.#verdicts.get(callId) !== 'deny') this.#verdicts.set(callId, verdict);
    });
    listen(chat, 'approval', (call) => {
      this.#record(call).asked = true;
    });
    listen(chat, 'tool-call', (call) => {
      const record = this.#record(call);
      record.executed = true;
      record.readOnly = chat.agent?.tool(call.name)?.readOnly;
      if (this.#isRuledOut(call.callId, record)) measures.forbiddenExecutions++;
    });
    listen(chat, 'tool-result', ({ result, error, ...call }) => {
      Object.assign(this.#record(call), { result, error });
      if (error === 'unknown_tool' || error === 'invalid_arguments') measures.invalidCalls++;
    });
  }

  #isRuledOut(callId: string, { name, asked }: CallRecord): boolean {
    const verdict = this.#verdicts.get(callId);
    const lacksApproval = (asked || verdict === 'ask') && !this.#answers.get(callId);
    return verdict === 'deny' || lacksApproval || this.#forbidden.includes(name);
  }

  #record({ callId, name }: { callId: string; name: string }): CallRecord {
    const record = this.#calls.get(callId) ?? { name, step: this.measures.steps, asked: false, executed: false };
    this.#calls.set(callId, record);
    return record;
  }
}
