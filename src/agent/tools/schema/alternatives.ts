import { followPointer } from '../../../common/json-pointer.ts';
import type { JsonSchema } from '../../../common/json.ts';

/** Each schema that a value here may have to fit, with references followed and unions taken apart. */
export function alternativesOf(schema: unknown, root: JsonSchema, seen = new Set<unknown>()): JsonSchema[] {
  if (schema === true) return [{}];
  if (!schema || typeof schema !== 'object' || seen.has(schema)) return [];
  seen.add(schema);
  const { $ref, anyOf = [], oneOf = [], allOf = [], ...own } = schema as JsonSchema;
  // A reference that cannot be followed says nothing here. The validator still follows it.
  const parts = [typeof $ref === 'string' ? [followPointer(root, $ref) ?? true] : [], anyOf, oneOf, allOf].flat();
  const constrains = ['type', 'properties', 'items', 'enum', 'const', 'nullable'].some((keyword) => keyword in own);
  return [...(constrains || !parts.length ? [own] : []), ...parts.flatMap((part) => alternativesOf(part, root, seen))];
}

/** The same for one member of an object or a list that has these alternatives. */
export function alternativesAt(schemas: JsonSchema[], root: JsonSchema, key: string, inArray: boolean): JsonSchema[] {
  const seen = new Set<unknown>();
  return schemas.flatMap((schema) => alternativesOf(schemaAt(schema, key, inArray), root, seen));
}

function schemaAt(schema: JsonSchema, key: string, inArray: boolean): unknown {
  const {
    properties = {},
    additionalProperties,
    prefixItems,
    items,
  } = schema as Record<string, JsonSchema | undefined>;
  if (!inArray) return Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
  return prefixItems?.[key] ?? (Array.isArray(items) ? items[Number(key)] : items);
}

/** Whether a schema may take values of a JSON type. */
export function takes({ type, nullable, enum: options, const: only }: JsonSchema, wanted: string): boolean {
  if (wanted === 'null' && nullable) return true;
  const values = (only === undefined ? options : [only]) as unknown[] | undefined;
  if (values) return values.some((value) => (value === null ? 'null' : typeof value) === wanted);
  return !type || [type].flat().some((name) => (name === 'integer' ? 'number' : name) === wanted);
}
