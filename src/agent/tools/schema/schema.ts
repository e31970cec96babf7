import { messageOf } from '../../../common/error-message.ts';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { toCurrentDialect } from './openapi-dialect.ts';
import { isPlain, surelyFits } from './plain-schema.ts';
import { isStandardSchema, readyJsonSchema, ToolError, type JsonSchema, type Schema } from '../tool.ts';

const MAX_PROBLEMS = 10;

const jsonSchemas = new WeakMap<Schema, JsonSchema>();

let validator: typeof import('./json-schema-validator.ts') | undefined;

/** Even for a module that has loaded, `import()` waits for a task of its own. */
async function loadValidator(): Promise<NonNullable<typeof validator>> {
  return (validator ??= await import('./json-schema-validator.ts'));
}

/** The schema as the model is shown it. */
export async function toJsonSchema(schema: Schema): Promise<JsonSchema> {
  let jsonSchema = jsonSchemas.get(schema);
  if (!jsonSchema) {
    const converted = readyJsonSchema(schema) ?? (await import('./zod-json-schema.ts')).convertZod(schema);
    // Some providers reject `$schema`, and none needs it.
    const { $schema: _, ...rest } = toCurrentDialect(converted);
    jsonSchemas.set(schema, (jsonSchema = rest));
    // The validator downloads while the model thinks. A failure shows when a call needs it.
    if (!isStandardSchema(schema) && !isPlain(rest)) loadValidator().catch(() => {});
  }
  return jsonSchema;
}

/** Resolves to the value as the schema outputs it, or throws `invalid_arguments` with what to fix. */
export async function validate<Value>(schema: Schema<Value>, value: unknown): Promise<Value> {
  const outcome: StandardSchemaV1.Result<unknown> = isStandardSchema(schema)
    ? await schema['~standard'].validate(value)
    : await validateJson(await toJsonSchema(schema), value);
  if (!outcome.issues) return outcome.value as Value;
  const problems = outcome.issues.slice(0, MAX_PROBLEMS).map(({ path = [], message }) => {
    const keys = path.map((segment) => String(typeof segment === 'object' ? segment.key : segment));
    return keys.length ? `${keys.join('.')}: ${message}` : message;
  });
  throw new ToolError('invalid_arguments', problems.join('; '));
}

async function validateJson(schema: JsonSchema, value: unknown): Promise<StandardSchemaV1.Result<unknown>> {
  return surelyFits(schema, value) ? { value } : (await loadValidator()).validateJson(schema, value);
}

/** Throws `invalid_arguments` for text that is not JSON. */
export function parseJsonArguments(text: string, parse: (text: string) => unknown = JSON.parse): unknown {
  try {
    return parse(text);
  } catch (error) {
    throw new ToolError('invalid_arguments', `The arguments are not valid JSON: ${messageOf(error)}`);
  }
}
