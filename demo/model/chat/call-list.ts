import { decidePrompt, openCall, REPLY_TOOL, writeCalls } from './decide-prompt.ts';
import type { Generate } from './engine.ts';
import { choiceGrammar, jsonGrammar } from './grammar.ts';
import type { Tool } from './request.ts';
import type { Call, Thread } from './thread.ts';

/** Questions to the model about a list that starts with the calls in `written`. */
export interface CallList {
  goesOn(written: Call[]): Promise<boolean>;
  /** Nothing, if it would rather reply. */
  nextTool(written: Call[], offered: Tool[], mayReply: boolean): Promise<Tool | undefined>;
  /** Nothing, if it ran out of tokens. */
  nextCall(written: Call[], tool: Tool, refs: string[]): Promise<{ call: Call; isLast: boolean } | undefined>;
}

/**
 * The model writes one list of calls for a whole run, a piece at a time and each under a grammar.
 * What lies between the pieces is handed to it, as reading is quicker than writing.
 */
export function callList(generate: Generate, thread: Thread, tools: Tool[]): CallList {
  const messages = decidePrompt(thread, tools);

  async function write(prefill: string, grammar: string): Promise<string> {
    const { text, truncated } = await generate({ purpose: 'decide', messages, prefill, grammar });
    return truncated ? '' : text;
  }

  return {
    async goesOn(written) {
      // Closing marks merge into one token with what follows them, so the model writes them too.
      const list = writeCalls(written);
      const tail = /[ "{}[\]]{0,20}$/.exec(list)![0];
      const grammar = choiceGrammar([`${tail}]`, `${tail},`]);
      return (await write(list.slice(0, -tail.length), grammar)).endsWith(',');
    },

    async nextTool(written, offered, mayReply) {
      const choices = (mayReply ? [...offered, REPLY_TOOL] : offered).map(({ name }) => `${name}",`);
      return offered[choices.indexOf(await write(openCall(written), choiceGrammar(choices)))];
    },

    async nextCall(written, { name, parameters }, refs) {
      const text = await write(
        `${openCall(written)}${name}", "arguments":`,
        jsonGrammar(parameters, { before: ' ', endings: ['}]', '},'], refs }),
      );
      if (!text) return undefined;
      return { call: { name, arguments: text.slice(1, -2) }, isLast: text.endsWith(']') };
    },
  };
}
