import { isExactNumber, parseExactJson } from '../../../common/exact-json.ts';
import type { JsonSchema } from '../../../common/json.ts';
import { ToolError, type Schema } from '../tool.ts';
import { alternativesAt, alternativesOf, takes } from './alternatives.ts';
import { parseJsonArguments, toJsonSchema, validate } from './schema.ts';

/** A number that JavaScript might round, kept as it was written until the schema says what it is for. */
class LongNumber {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }
}

/** Parses and validates what a model wrote, or throws `invalid_arguments` with what to fix. */
export async function readArguments(schema: Schema, text: string): Promise<unknown> {
  return validate(schema, parseArguments(await toJsonSchema(schema), text));
}

/** Reads JSON as the model meant it: `null` is "absent" where the schema takes no `null`, and no number is rounded. */
export function parseArguments(root: JsonSchema, text: string): unknown {
  function fit(value: unknown, schemas: JsonSchema[], path: string[]): unknown {
    if (value instanceof LongNumber) return fitNumber(value.digits, schemas, path);
    if (!value || typeof value !== 'object') return value;
    const entries = Object.entries(value).flatMap(([key, part]) => {
      const inner = alternativesAt(schemas, root, key, Array.isArray(value));
      const isAbsent = part === null && !Array.isArray(value) && inner.length && !inner.some((s) => takes(s, 'null'));
      return isAbsent ? [] : [[key, fit(part, inner, [...path, key])] as const];
    });
    return Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  }

  const parsed = parseJsonArguments(text, (json) => parseExactJson(json, (digits) => new LongNumber(digits)));
  return fit(parsed, alternativesOf(root, root), []);
}

function fitNumber(digits: string, schemas: JsonSchema[], path: string[]): number | string {
  const mayBe = (type: string): boolean => !schemas.length || schemas.some((schema) => takes(schema, type));
  const isExact = isExactNumber(digits);
  if (mayBe('string') && !(isExact && mayBe('number'))) return digits;
  if (isExact) return Number(digits);
  throw new ToolError(
    'invalid_arguments',
    `${path.join('.')}: this tool takes a number, and ${digits} has more digits than a number can hold. ` +
      'If it is a measurement, round it to 15 digits. If it is an id, do not change it: tell the visitor.',
  );
}
