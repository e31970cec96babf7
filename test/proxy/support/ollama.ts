import { chat } from './chat.ts';
import { refuse } from './harness.ts';

const tokensIn = (messages) => Math.ceil(JSON.stringify(messages.map(({ content }) => content)).length / 4);

/** Ollama, which drops the oldest messages until the rest fit, and says nothing. A gateway may hide its own API. */
export function ollama({ context = 4096, ownApi = true } = {}) {
  const base = chat('ollama');
  return {
    check: base.check,
    render(turn, body) {
      const kept = [...body.messages];
      while (kept.length > 1 && tokensIn(kept) > context) kept.shift();
      return base.render(turn, body, Math.max(100, Math.min(context, tokensIn(kept))));
    },
    otherRoute(path, sent) {
      if (!ownApi) return;
      if (path === '/api/ps') return refuse(200, { models: [{ name: 'small:latest', context_length: context }] });
      if (path !== '/api/chat') return;
      const { messages, truncate } = JSON.parse(sent);
      return truncate === false && tokensIn(messages) > context
        ? refuse(400, { error: 'the input length exceeds the context length' })
        : refuse(200, { prompt_eval_count: Math.min(context, tokensIn(messages)) });
    },
  };
}
