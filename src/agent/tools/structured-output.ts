import { ANSWER_TOOL } from '../../policy/capabilities.ts';
import { acceptedOutput, type Run } from '../journal/run.ts';
import { parseArguments, readArguments } from './schema/arguments.ts';
import { validate } from './schema/schema.ts';
import { messageOf } from '../../common/error-message.ts';
import type { JsonSchema, Schema, Tool } from './tool.ts';

/** Structured output is a tool call, because that is the one mechanism that every provider has. */
export interface StructuredOutput {
  tool: Tool;
  /** The validated answer of a run's last step. Throws, with what to fix, if it has none. */
  read(run: Run): Promise<unknown>;
  reminder(error: unknown): string;
}

/** After a reload only the JSON Schema is left, so `schema` defaults to it. */
export function structuredOutput(jsonSchema: JsonSchema, schema: Schema = jsonSchema): StructuredOutput {
  const isObject = jsonSchema.type === 'object' && !jsonSchema.anyOf && !jsonSchema.oneOf && !jsonSchema.allOf;
  const check = (args: { value?: unknown }): Promise<unknown> => validate(schema, isObject ? args : args.value);
  const inputSchema = isObject ? jsonSchema : wrap(jsonSchema);
  return {
    tool: {
      name: ANSWER_TOOL,
      title: 'Answer',
      description: 'Call last, once, with your final answer.',
      inputSchema,
      readOnly: true,
      execute: (args) => check(args).then(() => 'Accepted.'),
    },
    async read(run) {
      const record = acceptedOutput(run);
      if (record) return check(parseArguments(inputSchema, record.arguments) as { value?: unknown });
      // Servers that ignore tool_choice leave the model to write its answer as text.
      const text = run.steps.at(-1)?.turn.text ?? '';
      const json = text.trim().replace(/^```\w*|```$/g, '');
      // Prose throws a SyntaxError here, which the reminder does not repeat to the model.
      JSON.parse(json);
      return readArguments(schema, json);
    },
    reminder: (error) =>
      `[Give your answer by calling ${ANSWER_TOOL}.${error instanceof SyntaxError ? '' : ` Fix this: ${messageOf(error)}`}]`,
  };
}

/** A tool's arguments must be an object, so any other answer goes in its `value`. */
function wrap(jsonSchema: JsonSchema): JsonSchema {
  const { $defs, ...value } = JSON.parse(JSON.stringify(jsonSchema), (key, part: unknown) =>
    key === '$ref' && typeof part === 'string' ? part.replace(/^#(?!\/\$defs\/)/, '#/properties/value') : part,
  ) as JsonSchema;
  return { type: 'object', properties: { value }, required: ['value'], ...($defs ? { $defs } : {}) };
}
