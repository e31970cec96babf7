import { endingOf, type ReasoningState, type Reply } from '../agent/model.ts';
import { AttemptError } from './attempt-error.ts';
import { CallsBuilder } from './calls.ts';
import type { Chunk, Content, ReasoningDetail } from './chunks.ts';
import { ThinkTags } from './think-tags.ts';

/** The field that streams in fragments, for each kind of detail that does. */
const STREAMED_FIELDS = new Map([
  ['reasoning.text', 'text'],
  ['reasoning.summary', 'summary'],
]);

/** Assembles chunks into one reply, at a cost for each that does not depend on what came before. */
export class ReplyBuilder {
  readonly #calls = new CallsBuilder();
  readonly reply: Reply = { text: '', reasoning: '', calls: this.#calls.calls };
  readonly #tags = new ThinkTags(this.reply);

  /** There is something to show or to run. */
  get started(): boolean {
    const { text, reasoning, calls } = this.reply;
    return !!(text || reasoning || calls.length);
  }

  add({ choices, usage }: Chunk): void {
    const { reply } = this;
    if (usage) {
      const inputTokens = usage.prompt_tokens ?? 0;
      // xAI counts reasoning in the total only.
      const outputTokens = Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - inputTokens);
      reply.usage = { inputTokens, outputTokens };
    }
    const choice = choices?.find(({ index }) => !index);
    const delta = choice?.delta ?? choice?.message ?? {};
    reply.reasoning += delta.reasoning_content || delta.reasoning || '';
    if (typeof delta.reasoning_content === 'string') {
      this.#state.reasoning_content = (this.#state.reasoning_content ?? '') + delta.reasoning_content;
    }
    for (const detail of delta.reasoning_details ?? []) this.#addDetail(detail);
    this.#addContent(delta.content, (text) => this.#tags.add(text));
    this.#tags.add(delta.refusal ?? '');
    // A whole message lists whole calls, whatever indexes they carry.
    delta.tool_calls?.forEach((call, index) => this.#calls.add(choice?.delta ? call : { ...call, index }));
    const reason = choice?.finish_reason;
    const ending = reason ? endingOf(reason) : 'stop';
    if (!ending) throw new AttemptError('incomplete', `The reply broke off: ${reason}`);
    if (ending !== 'stop') reply.cutOff = ending;
  }

  finish(maxTokens: number): Reply {
    const { reply } = this;
    this.#tags.flush();
    // vLLM ends with `tool_calls` even when it ran out of tokens.
    this.#calls.finish(!!reply.cutOff || reply.usage?.outputTokens === maxTokens);
    return reply;
  }

  get #state(): ReasoningState {
    return (this.reply.reasoningState ??= {});
  }

  #addContent(content: Content | undefined, addText: (text: string) => void): void {
    if (typeof content === 'string') return addText(content);
    for (const part of [content ?? []].flat()) {
      this.#addContent(part.thinking, (text) => (this.reply.reasoning += text));
      addText(part.text ?? '');
    }
  }

  #addDetail(detail: ReasoningDetail): void {
    const details = (this.#state.reasoning_details ??= []) as ReasoningDetail[];
    const last = details.at(-1);
    const field = STREAMED_FIELDS.get(detail.type ?? '');
    if (!field || !last || last.type !== detail.type || last.index !== detail.index) {
      details.push(detail);
      return;
    }
    for (const [key, value] of Object.entries(detail)) {
      // The signature comes in a fragment of its own, and other fragments may carry an empty one.
      last[key] = key === field ? `${last[key] ?? ''}${value ?? ''}` : value || (last[key] ?? value);
    }
  }
}
