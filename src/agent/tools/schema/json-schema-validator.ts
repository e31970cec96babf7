import type { StandardSchemaV1 } from '@standard-schema/spec';
import { dereference, validate } from '@cfworker/json-schema';
import { guardUnions } from './union-guards.ts';
import type { JsonSchema } from '../tool.ts';

type Validator = (value: unknown) => ReturnType<typeof validate>;

/** An error with one of these only says that something inside is wrong, and another error says what. */
const CONTAINERS = ['properties', 'items', '$ref', 'false', 'if', 'allOf'];

const validators = new WeakMap<JsonSchema, Validator>();

export function validateJson(schema: JsonSchema, value: unknown): StandardSchemaV1.Result<unknown> {
  const { valid, errors } = (validators.get(schema) ?? compile(schema))(value);
  if (valid) return { value };
  const causes = errors.filter(({ keyword }) => !CONTAINERS.includes(keyword));
  const issues = (causes.length ? causes : errors).map(({ instanceLocation, error }) => ({
    path: decodeURI(instanceLocation).split('/').slice(1),
    message: error,
  }));
  // In a union, the deepest fault is in the branch that was meant. The rest are the other branches not matching.
  const inUnion = errors.some(({ keyword }) => keyword === 'anyOf' || keyword === 'oneOf');
  return { issues: inUnion ? issues.sort((a, b) => b.path.length - a.path.length) : issues };
}

function compile(schema: JsonSchema): Validator {
  // The library and the guards write to it, and the model is shown the original.
  const root = structuredClone(schema);
  const lookup = dereference(root);
  guardUnions(lookup);
  const validator: Validator = (value) => validate(value, root, '2020-12', lookup, false);
  validators.set(schema, validator);
  return validator;
}
