import type { JsonSchema } from '../../agent/tools/tool.ts';
import { followPointer } from '../../common/json-pointer.ts';

/** The parts of OpenAPI 3.0 and 3.1 that make a tool. */
export interface Description {
  openapi?: string;
  servers?: Server[];
  paths?: Record<string, PathItem>;
  components?: { securitySchemes?: Record<string, SecurityKey> };
}

export interface SecurityKey {
  in?: string;
  name?: string;
}

export interface Server {
  url: string;
  variables?: Record<string, { default: string }>;
}

export type PathItem = { parameters?: Parameter[]; servers?: Server[] } & { [method in Method]?: Operation };

export const METHODS = ['get', 'head', 'post', 'put', 'patch', 'delete', 'options', 'trace'] as const;
export type Method = (typeof METHODS)[number];

export interface Operation {
  operationId?: string;
  summary?: string;
  description?: string;
  tags?: string[];
  parameters?: Parameter[];
  requestBody?: { required?: boolean; content?: Record<string, Media> };
  servers?: Server[];
}

export interface Media {
  schema?: JsonSchema;
  /** How each field of a form is written. */
  encoding?: Record<string, { style?: string }>;
}

export interface Parameter {
  name: string;
  in: 'path' | 'query' | 'header' | 'cookie';
  description?: string;
  required?: boolean;
  style?: string;
  explode?: boolean;
  schema?: JsonSchema;
  /** In place of `schema`, for a value that is sent as JSON. */
  content?: Record<string, { schema?: JsonSchema }>;
}

const MAX_HOPS = 20;

/** The part itself, or what it refers to. Throws for a reference that leads out of the description. */
export function resolve<Part>(description: Description, part: Part): Part {
  let found: unknown = part;
  for (let hops = 0; hops < MAX_HOPS; hops++) {
    const reference = (found as { $ref?: unknown } | undefined)?.$ref;
    if (typeof reference !== 'string') return found as Part;
    found = targetOf(description, reference);
  }
  throw new Error('its references go round in a circle');
}

export function targetOf(description: Description, reference: string): unknown {
  const target = followPointer(description, reference);
  if (target === undefined) throw new Error(`"${reference}" is not in the description, which must be one file`);
  return target;
}
