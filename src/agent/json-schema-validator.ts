import { Validator } from '@cfworker/json-schema';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { JsonSchema } from './tool.ts';

const validators = new WeakMap<JsonSchema, Validator>();

export function validateJson(schema: JsonSchema, value: unknown): StandardSchemaV1.Result<unknown> {
  // The validator writes to the schema that it is given, and the site's may be frozen.
  const validator = validators.get(schema) ?? new Validator(structuredClone(schema), '2020-12', false);
  validators.set(schema, validator);
  const { valid, errors } = validator.validate(value);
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
