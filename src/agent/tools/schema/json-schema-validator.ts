import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { JsonSchema } from '../tool.ts';
import { loadStringFormats, Validator } from './validator-library.ts';

const validators = new WeakMap<JsonSchema, Validator>();

export async function validateJson(schema: JsonSchema, value: unknown): Promise<StandardSchemaV1.Result<unknown>> {
  const { valid, errors } = (validators.get(schema) ?? (await compile(schema))).validate(value);
  if (valid) return { value };
  // An error on a container only says that something inside is wrong, and the next one says what.
  const causes = errors.filter(({ keyword }) => !['properties', 'items', '$ref', 'false'].includes(keyword));
  return {
    issues: (causes.length ? causes : errors).map(({ instanceLocation, error }) => ({
      path: decodeURI(instanceLocation).split('/').slice(1),
      message: error,
    })),
  };
}

async function compile(schema: JsonSchema): Promise<Validator> {
  const json = JSON.stringify(schema);
  if (json.includes('"format"')) await loadStringFormats();
  // The validator writes to the schema that it is given, and the site's may be frozen.
  const validator = new Validator(JSON.parse(json), {
    draft: schema.$schema ? undefined : '2020-12',
    shortCircuit: false,
  });
  validators.set(schema, validator);
  return validator;
}
