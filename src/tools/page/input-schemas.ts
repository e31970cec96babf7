import type { JsonSchema } from '../../agent/tools/tool.ts';

export const STRING = { type: 'string' };

/** Unknown arguments are refused: a model that passes `url` to `page_read` must not take the result for that page. */
export const object = (properties: Record<string, JsonSchema>, ...required: string[]): JsonSchema => ({
  type: 'object',
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});

export const SPOT = {
  type: 'object',
  properties: { x: { type: 'number' }, y: { type: 'number' } },
  required: ['x', 'y'],
};
