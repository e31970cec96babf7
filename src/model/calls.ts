import type { ReplyCall } from '../agent/model.ts';
import type { CallDelta } from './chunks.ts';

/** Follows JSON text just far enough to tell when its outermost object closes. Parsing it is the gate's job. */
class Nesting {
  depth = 0;
  closed = false;
  /** There is more than braces and white space. */
  filled = false;
  #inString = false;
  #escaped = false;

  add(text: string): void {
    for (const character of text) {
      if (this.#escaped) this.#escaped = false;
      else if (character === '"') this.#inString = !this.#inString;
      else if (this.#inString) this.#escaped = character === '\\';
      else if (character === '{') this.depth++;
      else if (character === '}') this.closed ||= --this.depth === 0;
      this.filled ||= !'{} \t\r\n'.includes(character);
    }
  }

  /** Nothing has come, or only `{}`. */
  get blank(): boolean {
    return !this.filled && !this.depth;
  }
}

interface PartialCall {
  call: ReplyCall;
  nesting: Nesting;
  /** The name came again after the arguments closed, so any further arguments belong to a new call. */
  renamed?: boolean;
}

/** Sorts fragments into calls, although servers omit, reuse and repeat indexes, ids and names. */
export class CallsBuilder {
  readonly calls: ReplyCall[] = [];
  /** The latest call for each index and each id. */
  readonly #partials = new Map<number | string, PartialCall>();
  #last?: PartialCall;

  add(delta: CallDelta): void {
    const { index, id, extra_content: extra } = delta;
    const name = delta.function?.name;
    const given = delta.function?.arguments ?? '';
    const text = typeof given === 'string' ? given : JSON.stringify(given);
    let partial = index == null ? (this.#partials.get(id ?? '') ?? this.#last) : this.#partials.get(index);
    // Gemini's signature may come alone, under an index of its own.
    if (!id && !name && !text) partial ??= this.#last;
    if (!partial || beginsAnother(partial, delta, text))
      partial = this.#begin(partial?.renamed && !name ? partial.call : {});
    if (index != null && (id || name || text)) this.#partials.set(index, partial);
    if (id) this.#partials.set(id, partial);

    const { call } = partial;
    call.id ||= id ?? '';
    call.name ||= name ?? '';
    if (extra) call.extra = extra;
    partial.renamed ||= !!name && partial.nesting.closed;
    if (partial.nesting.blank) {
      if (!text.trim()) return;
      // Some gateways send `{}` as a placeholder ahead of the real arguments.
      call.arguments = '';
      partial.nesting = new Nesting();
    }
    call.arguments += text;
    partial.nesting.add(text);
    // `{}` is also what vLLM makes of a call that it cut off, so that has to wait for what follows.
    call.complete = !!call.name && partial.nesting.closed && (partial.nesting.filled || partial !== this.#last);
  }

  finish(cutOff: boolean): void {
    for (const call of this.calls) {
      // An object left open at the very end was cut off, whatever ending the server reports.
      if (cutOff || (call === this.#last?.call && this.#last.nesting.depth > 0)) continue;
      call.arguments ||= '{}';
      call.complete = true;
    }
  }

  #begin({ id = '', name = '' }: Partial<ReplyCall>): PartialCall {
    if (this.#last?.nesting.blank) Object.assign(this.#last.call, { arguments: '{}', complete: true });
    const call = { id, name, arguments: '', complete: false };
    this.calls.push(call);
    return (this.#last = { call, nesting: new Nesting() });
  }
}

function beginsAnother({ call, nesting, renamed }: PartialCall, delta: CallDelta, text: string): boolean {
  const name = delta.function?.name;
  if (name && call.name && name !== call.name) return true;
  if (delta.id && call.id && delta.id !== call.id && (name || nesting.closed)) return true;
  return nesting.closed && !!(name || renamed) && !!text.trim();
}
