import { must, NAME, namedEvents, onlyFields, sign } from './rules.ts';
import { checkSchema } from './schema-rules.ts';

/** OpenAI Responses, storing nothing. Encrypted reasoning can be read only by the same model and `account`. Azure sends it only when asked. */
export function responses(account = { id: 1 }, { azure = false } = {}) {
  return {
    check({ path, body }) {
      const { input, model, tools } = body;
      must(path.endsWith('/responses'), 'No such route');
      onlyFields(body, 'model input tools tool_choice max_output_tokens store stream reasoning include temperature');
      must(
        typeof body.tool_choice !== 'object' || body.tool_choice.name,
        "Missing required parameter: 'tool_choice.name'",
      );
      must(!/^gpt-[5-9]/.test(model) || !('temperature' in body), "Unsupported parameter: 'temperature'");
      for (const tool of tools) {
        must(NAME.test(tool.name), "Missing required parameter: 'tools[0].name'");
        checkSchema(tool.parameters, 'openai');
      }
      const ids = (type) => input.filter((item) => item.type === type).map((item) => item.call_id);
      must(
        String(ids('function_call')) === String(ids('function_call_output')),
        'No tool output found for function call',
      );
      for (const [index, item] of input.entries()) {
        if (item.type === 'function_call') must(NAME.test(item.name) && NAME.test(item.call_id), 'Invalid call');
        if (item.role === 'user')
          must(
            item.content.every(({ type }) => type.startsWith('input_')),
            'Invalid content',
          );
        if (item.type !== 'reasoning') continue;
        must(item.encrypted_content === sign(model, account, item.id), 'The encrypted content could not be verified.');
        must(input[index + 1]?.id, "Item of type 'reasoning' was provided without its required following item.");
      }
    },

    render(turn, { model, input, include }) {
      const encrypts = !azure || include?.includes('reasoning.encrypted_content');
      const events = turn.flatMap(({ thought, text, phase, call, args = {} }, output_index) => {
        const id = `item_${input.length}_${output_index}`;
        const stream = (item, type, delta) => [
          { type: 'response.output_item.added', output_index, item: { ...item, encrypted_content: undefined } },
          { type: `response.${type}.delta`, output_index, delta },
          { type: 'response.output_item.done', output_index, item },
        ];
        if (text)
          return stream({ type: 'message', id, phase, content: [{ type: 'output_text', text }] }, 'output_text', text);
        if (call) {
          const item = {
            type: 'function_call',
            id,
            call_id: `call_${id}`,
            name: call,
            arguments: JSON.stringify(args),
          };
          return stream(item, 'function_call_arguments', item.arguments);
        }
        const summary = [{ type: 'summary_text', text: thought }];
        return stream(
          { type: 'reasoning', id, summary, encrypted_content: encrypts ? sign(model, account, id) : null },
          'reasoning_summary_text',
          thought,
        );
      });
      const response = { status: 'completed', usage: { input_tokens: 100, output_tokens: 20 } };
      return namedEvents([...events, { type: 'response.a_future_event' }, { type: 'response.completed', response }]);
    },
  };
}
