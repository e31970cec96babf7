import { must, NAME, namedEvents, onlyFields, sign } from './rules.ts';
import { checkSchema } from './schema-rules.ts';

/** Anthropic Messages. A `binding` model ties thinking to all that came before it, and most cannot be forced. */
export function anthropic({ binding = false, forcible = !binding } = {}) {
  const signatureOf = ({ model, system, tools, messages }, index, thinking) =>
    `${sign(model, thinking)}.${binding ? sign(system, tools, messages.slice(0, index)) : ''}`;

  return {
    check({ path, headers, body }) {
      const { messages, tools, thinking } = body;
      must(path.startsWith('/v1/messages') && headers['anthropic-version'] && !headers.origin, 'No such route');
      onlyFields(body, 'model system messages tools tool_choice max_tokens stream thinking cache_control');
      must(body.max_tokens, 'max_tokens: Field required');
      for (const tool of tools ?? []) {
        onlyFields(tool, 'name description input_schema');
        must(NAME.test(tool.name), 'tools.0.name: String should match pattern');
        checkSchema(tool.input_schema, 'anthropic');
      }
      const choice = body.tool_choice?.type ?? 'auto';
      must(['auto', 'none', 'any', 'tool'].includes(choice), 'Unknown choice');
      must(
        ['auto', 'none'].includes(choice) || (forcible && thinking?.type !== 'enabled'),
        'tool_choice: "tool" and "any" are not supported for this model.',
      );
      if (['disabled', 'between_tools'].includes(thinking?.type)) onlyFields(thinking, 'type');
      must(
        body.cache_control?.ttl !== '1h' || (body.system ?? []).every((block) => block.cache_control?.ttl === '1h'),
        "a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block",
      );
      must(messages.at(-1).role === 'user', 'This model does not support assistant message prefill');
      const drops = thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block';
      must(
        !drops || headers['anthropic-beta']?.includes('thinking-binding-controls-2026-08-01'),
        'Unknown field: block_binding',
      );

      const used = new Set();
      for (const [index, { role, content }] of messages.entries()) {
        must(role === (index % 2 ? 'assistant' : 'user') && content.length, 'Roles must alternate, with content');
        const calls = content.filter(({ type }) => type === 'tool_use');
        const answers = messages[index + 1]?.content.slice(0, calls.length).map((block) => block.tool_use_id);
        must(
          calls.every(({ id }) => answers?.includes(id)),
          'tool_use ids were found without tool_result blocks immediately after',
        );
        for (const block of content) {
          if (block.type === 'text') must(block.text.trim(), 'Text blocks must not be blank');
          if (block.type === 'tool_use') {
            must(tools?.length, 'Requests with tool_use blocks must define tools');
            must(NAME.test(block.id) && NAME.test(block.name) && !used.has(block.id), 'Invalid or repeated tool_use');
            must(block.input?.constructor === Object, 'input: Input should be an object');
            used.add(block.id);
          }
          if (block.type === 'thinking') {
            const expected = signatureOf(body, index, block.thinking);
            must(block.signature.split('.')[0] === expected.split('.')[0], 'Invalid `signature` in `thinking` block');
            must(
              drops || block.signature === expected,
              'Invalid `signature`. The block is bound to a different conversation.',
            );
          }
        }
      }
    },

    render(turn, body) {
      const events = turn.flatMap(({ thought, redacted, text, call, args = {} }, index) => {
        const stream = (content_block, ...deltas) => [
          { type: 'content_block_start', index, content_block },
          ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
          { type: 'content_block_stop', index },
        ];
        if (text) return stream({ type: 'text', text: '' }, { type: 'text_delta', text });
        if (redacted) return stream({ type: 'redacted_thinking', data: redacted });
        if (call) {
          const block = { type: 'tool_use', id: `toolu_${body.messages.length}_${index}`, name: call, input: {} };
          return stream(block, { type: 'input_json_delta', partial_json: JSON.stringify(args) });
        }
        return stream(
          { type: 'thinking', thinking: '', signature: '' },
          { type: 'thinking_delta', thinking: thought },
          { type: 'signature_delta', signature: signatureOf(body, body.messages.length, thought) },
        );
      });
      const usage = {
        input_tokens: 10,
        cache_read_input_tokens: 60,
        cache_creation_input_tokens: 30,
        output_tokens: 1,
      };
      const stop_reason =
        turn.find(({ stop }) => stop)?.stop ?? (turn.some(({ call }) => call) ? 'tool_use' : 'end_turn');
      return namedEvents([
        { type: 'message_start', message: { usage } },
        ...events,
        { type: 'a_future_event' },
        { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 20 } },
        { type: 'message_stop' },
      ]);
    },
  };
}
