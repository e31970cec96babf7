import type { JsonSchema } from '../../../common/json.ts';

const BOUNDS = { exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' };

/** A copy of a schema, with what OpenAPI 3.0 and draft 4 spell differently put as today's JSON Schema has it. */
export function toCurrentDialect(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (key, value: unknown) => {
    if (!value || typeof value !== 'object' || key === 'properties') return value;
    const part = value as JsonSchema;
    for (const [exclusive, bound] of Object.entries(BOUNDS)) {
      if (typeof part[exclusive] !== 'boolean') continue;
      const applies = part[exclusive] && bound in part;
      if (applies) part[exclusive] = part[bound];
      delete part[applies ? bound : exclusive];
    }
    if (part.nullable === true && typeof part.type === 'string') {
      part.type = [part.type, 'null'];
      if (Array.isArray(part.enum) && !part.enum.includes(null)) part.enum.push(null);
      delete part.nullable;
    }
    return part;
  }) as JsonSchema;
}
