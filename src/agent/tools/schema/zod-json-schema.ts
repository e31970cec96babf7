import { toJSONSchema, type $ZodType } from 'zod/v4/core';
import type { JsonSchema, Schema } from '../tool.ts';

/** `zod/mini` leaves this out of its schemas to stay small, so it is a chunk of its own here too. */
export function convertZod(schema: Schema): JsonSchema {
  if (!('_zod' in schema)) throw new TypeError('The schema cannot give JSON Schema. Pass plain JSON Schema instead.');
  return toJSONSchema(schema as unknown as $ZodType, { io: 'input' });
}
