import type { Reply } from '../agent/model.ts';

const OPENER = '<think>';
const CLOSER = '</think>';

/** Sorts streamed content into text and reasoning, for servers that leave `<think>` tags in it. */
export class ThinkTags {
  readonly #reply: Reply;
  /**
   * `unsure` is text so far, but some chat templates put the opener in the prompt, so a closer may yet show that it was
   * reasoning. `closed` skips the blank lines after a closer.
   */
  #state: 'start' | 'thinking' | 'unsure' | 'closed' | 'text' = 'start';
  /** What may be the beginning of a tag. */
  #held = '';
  #previous = '';

  constructor(reply: Reply) {
    this.#reply = reply;
  }

  add(fragment: string): void {
    if (!fragment) return;
    const reply = this.#reply;
    const text = this.#held + fragment;
    this.#held = '';
    if (this.#state === 'text') {
      reply.text += text;
    } else if (this.#state === 'closed') {
      const rest = text.trimStart();
      if (rest) this.#enter('text', rest);
    } else if (this.#state === 'start') {
      const rest = text.trimStart();
      if (rest.startsWith(OPENER)) {
        reply.text = '';
        this.#enter('thinking', rest.slice(OPENER.length));
      } else if (OPENER.startsWith(rest)) {
        reply.text += text.slice(0, text.length - rest.length);
        this.#held = rest;
      } else {
        this.#enter(reply.reasoning ? 'text' : 'unsure', text);
      }
    } else {
      this.#seekCloser(text);
    }
  }

  flush(): void {
    this.#reply[this.#state === 'thinking' ? 'reasoning' : 'text'] += this.#held;
  }

  #enter(state: 'thinking' | 'unsure' | 'closed' | 'text', text: string): void {
    this.#state = state;
    this.add(text);
  }

  #seekCloser(text: string): void {
    const reply = this.#reply;
    const thinking = this.#state === 'thinking';
    const at = text.indexOf(CLOSER);
    if (at < 0) {
      const tag = text.slice(Math.max(text.lastIndexOf('<'), 0));
      if (CLOSER.startsWith(tag)) this.#held = tag;
      const settled = text.slice(0, text.length - this.#held.length);
      reply[thinking ? 'reasoning' : 'text'] += settled;
      this.#previous = settled.at(-1) ?? this.#previous;
      return;
    }
    const before = reply.text + text.slice(0, at);
    // An answer may be about the tag. Then it is quoted, or stands in a sentence, in code or after its opener.
    const mentioned = /[ `'"]/.test(text[at - 1] ?? this.#previous) || before.includes(OPENER) || inFence(before);
    if (!thinking && mentioned) return this.#enter('text', text);
    reply.reasoning += before;
    reply.text = '';
    this.#enter('closed', text.slice(at + CLOSER.length));
  }
}

function inFence(text: string): boolean {
  return text.split('```').length % 2 === 0;
}
