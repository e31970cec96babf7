import { z } from 'zod';

export type JsonSchema = boolean | SchemaObject;

/** The keywords that shape a grammar. The client's validator has the last word on the others. */
export interface SchemaObject {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema;
  items?: JsonSchema | JsonSchema[];
  prefixItems?: JsonSchema[];
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
}

export class SchemaError extends Error {}

const count = z.int().nonnegative();

export const jsonSchema: z.ZodType<JsonSchema> = z.lazy(() => {
  const keywords = z.looseObject({
    type: z.union([z.string(), z.array(z.string()).min(1)]),
    $ref: z.string(),
    enum: z.array(z.unknown()),
    allOf: z.array(jsonSchema),
    anyOf: z.array(jsonSchema),
    oneOf: z.array(jsonSchema),
    properties: z.record(z.string(), jsonSchema),
    required: z.array(z.string()),
    additionalProperties: jsonSchema,
    items: z.union([jsonSchema, z.array(jsonSchema)]),
    prefixItems: z.array(jsonSchema),
    minItems: count,
    maxItems: count,
    minLength: count,
    maxLength: count,
  });
  return z.union([z.boolean(), keywords.partial()]);
});

export function isSchemaObject(schema: JsonSchema | undefined): schema is SchemaObject {
  return typeof schema === 'object';
}

/** Merges what `$ref` and `allOf` name into the schema that names it. */
export function flatten(schema: SchemaObject, root: JsonSchema, path: string[] = []): SchemaObject {
  const { $ref, allOf = [], ...own } = schema;
  if ($ref && path.includes($ref)) throw new SchemaError(`"${$ref}" refers only to itself.`);
  return [...($ref ? [lookUp($ref, root)] : []), ...allOf]
    .filter(isSchemaObject)
    .map((part) => flatten(part, root, $ref ? [...path, $ref] : path))
    .reduce(merge, own);
}

function merge(a: SchemaObject, b: SchemaObject): SchemaObject {
  return {
    ...a,
    ...b,
    properties: (a.properties ?? b.properties) && { ...a.properties, ...b.properties },
    required: [...(a.required ?? []), ...(b.required ?? [])],
  };
}

function lookUp(reference: string, root: JsonSchema): JsonSchema {
  const [start, ...keys] = decodeURIComponent(reference).split('/');
  const target = keys
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>((node, key) => Object(node)[key], start === '#' ? root : undefined);
  const { data } = jsonSchema.safeParse(target);
  if (data === undefined) throw new SchemaError(`"${reference}" is not a part of its schema.`);
  return data;
}
