// The two formats that change how a value travels: `password`, and `int64`, which JavaScript's numbers cannot hold.
import { alternativesAt, alternativesOf } from '../../agent/tools/schema/alternatives.ts';
import type { JsonSchema } from '../../agent/tools/tool.ts';

const LONG_INTEGER = /^-?[1-9]\d{15,19}$/;

/** The digits of an integer that a JSON body must hold as a number. */
export class LongInteger {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }

  toString(): string {
    return this.digits;
  }
}

/** Lets a 64-bit integer be given as its digits, which is how a response shows it to the model. */
export function allowingDigits(schema: JsonSchema): JsonSchema {
  const types = [schema.type].flat();
  const isBounded = ['maximum', 'exclusiveMaximum'].some((keyword) => Number(schema[keyword]) < 1e15);
  if (schema.format !== 'int64' || !types.includes('integer') || isBounded || schema.enum) return schema;
  const { nullable, ...rest } = schema;
  return { ...rest, type: [...types, 'string', ...(nullable ? ['null'] : [])], pattern: LONG_INTEGER.source };
}

/** A tool's arguments, with a `LongInteger` for each that was given as digits. */
export function withLongIntegers(root: JsonSchema, args: object): Record<string, unknown> {
  return mapValues(root, args, (value, schemas) =>
    typeof value === 'string' &&
    LONG_INTEGER.test(value) &&
    schemas.some(({ pattern }) => pattern === LONG_INTEGER.source)
      ? new LongInteger(value)
      : value,
  );
}

export function mayHoldPassword(root: JsonSchema): boolean {
  return /pass(word|phrase)"/i.test(JSON.stringify(root));
}

export function passwordsIn(root: JsonSchema, args: object): string[] {
  const passwords: string[] = [];
  mapValues(root, args, (value, schemas, key) => {
    const isPassword = /pass(word|phrase)$/i.test(key) || schemas.some(({ format }) => format === 'password');
    if (isPassword && typeof value === 'string') passwords.push(value);
  });
  return passwords;
}

/** Replaces each plain value, given its name and the schemas that it may have to fit. */
function mapValues(
  root: JsonSchema,
  args: object,
  replace: (value: unknown, schemas: JsonSchema[], key: string) => unknown,
): Record<string, unknown> {
  function visit(value: unknown, schemas: JsonSchema[], name: string): unknown {
    if (!value || typeof value !== 'object') return replace(value, schemas, name);
    const isList = Array.isArray(value);
    const entries = Object.entries(value).map(([key, part]) => [
      key,
      visit(part, alternativesAt(schemas, root, key, isList), key),
    ]);
    return isList ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  }
  return visit(args, alternativesOf(root, root), '') as Record<string, unknown>;
}
