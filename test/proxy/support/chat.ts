import { must, NAME, onlyFields, sign } from './rules.ts';
import { checkSchema } from './schema-rules.ts';

const signature = (model) => ({ google: { thought_signature: sign(model) } });

const FILE_PARTS = { '': 'file', openai: 'file', openrouter: 'file', gemini: 'image_url', mistral: 'document_url' };
const REASONING_FIELDS = { deepseek: 'reasoning_content', moonshot: 'reasoning_content' };

/** Mistral's open models come with a template that counts only what is said in words. llama.cpp reports it as a 500. */
export function checkAlternation(messages) {
  const spoken = messages.filter(({ role, tool_calls }) => role === 'user' || (role === 'assistant' && !tool_calls));
  must(
    spoken.every(({ role }, index) => role === (index % 2 ? 'assistant' : 'user')),
    'After the optional system message, conversation roles must alternate user and assistant roles except for tool calls and results.',
    500,
  );
}

function checkParts({ content }, dialect) {
  for (const part of Array.isArray(content) ? content : []) {
    must(dialect !== 'llama.cpp' || part.type !== 'image_url', 'image input is not supported', 500);
    must(['text', 'image_url', FILE_PARTS[dialect]].includes(part.type), `Invalid content part type: ${part.type}`);
  }
}

/** Chat Completions, with the further rules of one provider. */
export function chat(dialect = '') {
  return {
    check({ path, body }) {
      const { messages, tools, tool_choice: choice, model } = body;
      must(path.endsWith('/chat/completions'), 'No such route');
      onlyFields(
        body,
        'model messages tools tool_choice max_tokens max_completion_tokens stream stream_options temperature',
      );
      must(tools?.length !== 0 && (tools || !choice), 'tools must not be empty');
      for (const { function: tool } of tools ?? []) {
        must(NAME.test(tool.name), 'Invalid function name');
        if (['gemini', 'moonshot'].includes(dialect)) must(/^[a-z_]/i.test(tool.name), 'Invalid function name');
        checkSchema(tool.parameters, dialect);
      }
      if (dialect === 'llama.cpp') checkAlternation(messages);
      must(messages.at(-1).role !== 'assistant', 'Expected last role User or Tool');
      if (dialect === 'openai')
        must(!body.max_tokens, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.");
      if (dialect === 'mistral') must(!body.stream_options, 'stream_options: Extra inputs are not permitted');
      if (dialect in REASONING_FIELDS)
        must(!choice || ['auto', 'none'].includes(choice), 'This model does not support this tool_choice');

      let open = [];
      for (const [index, message] of messages.entries()) {
        if (message.role === 'tool') {
          must(open.includes(message.tool_call_id), 'A tool message must answer a call');
          open = open.filter((id) => id !== message.tool_call_id);
          continue;
        }
        must(!open.length, 'Every call must be answered at once');
        if (dialect === 'mistral' && message.role === 'user') {
          must(messages[index - 1]?.role !== 'tool', "Unexpected role 'user' after role 'tool'");
        }
        if (message.role === 'user') checkParts(message, dialect);
        if (message.role !== 'assistant') continue;
        const calls = message.tool_calls ?? [];
        open = calls.map(({ id }) => id);
        must(message.content || calls.length, 'An assistant message needs content or calls');
        must(dialect === 'openrouter' || !message.reasoning_details, "'reasoning_details' is unsupported");
        if (dialect in REASONING_FIELDS)
          must(message.reasoning_content || !calls.length, 'Missing `reasoning_content` field');
        if (['groq', 'mistral'].includes(dialect))
          must(!message.reasoning_content, "'reasoning_content' is unsupported");
        if (dialect === 'gemini' && calls.length) {
          const given = calls[0].extra_content?.google.thought_signature;
          must(given, 'Function call is missing a thought_signature');
          must([sign(model), 'skip_thought_signature_validator'].includes(given), 'Corrupted thought signature');
        }
        for (const { id, function: call, extra_content: extra } of calls) {
          must(id.length <= 40 && NAME.test(call.name) && JSON.parse(call.arguments), 'Invalid call');
          must(dialect === 'gemini' || !extra, 'Unknown field: extra_content');
          if (dialect === 'mistral')
            must(/^[a-z\d]{9}$/i.test(id), 'Tool call id must be a-z, A-Z, 0-9, with a length of 9.');
        }
      }
    },

    render(turn, { model, messages }, prompt_tokens = 100) {
      let index = 0;
      const reason = turn.find(({ stop }) => stop)?.stop;
      const system_fingerprint = dialect === 'ollama' ? 'fp_ollama' : undefined;
      const deltas = turn.flatMap(({ thought, text, call, args = {} }) => {
        if (text) return { content: text };
        if (call) {
          const id =
            dialect === 'mistral'
              ? `m${messages.length}x${index}`.padEnd(9, 'z')
              : `functions.${call}:${messages.length}${index}`;
          const extra_content = dialect === 'gemini' && !index ? signature(model) : undefined;
          return {
            tool_calls: [
              { index: index++, id, function: { name: call, arguments: JSON.stringify(args) }, extra_content },
            ],
          };
        }
        if (dialect === 'mistral')
          return { content: [{ type: 'thinking', thinking: [{ type: 'text', text: thought }] }] };
        if (dialect !== 'openrouter') return { [REASONING_FIELDS[dialect] ?? 'reasoning']: thought };
        const fragments = [{ text: thought.slice(0, 2) }, { text: thought.slice(2) }, { signature: sign(model) }];
        return fragments.map((part) => ({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...part }] }));
      });
      const chunks = [
        ...deltas.map((delta) => ({ choices: [{ delta }] })),
        { choices: [{ delta: {}, finish_reason: reason ?? (index ? 'tool_calls' : 'stop') }], system_fingerprint },
        { choices: [], usage: { prompt_tokens, completion_tokens: 20 } },
      ];
      return `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`;
    },
  };
}
