import type { JsonSchema } from '../../agent/tools/tool.ts';

export const STRING = { type: 'string' };

export const object = (properties: Record<string, JsonSchema>, ...required: string[]): JsonSchema =>
  required.length ? { type: 'object', properties, required } : { type: 'object', properties };
