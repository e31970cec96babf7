import { isObject } from '../common/is-object.ts';
import type { JsonSchema } from '../common/json.ts';

const HOLDS_SCHEMAS =
  /^((any|one|all)Of|not|if|then|else|items|prefixItems|contains|propertyNames|(additional|unevaluated)(Items|Properties))$/;
const HOLDS_NAMED_SCHEMAS = /^(properties|patternProperties|dependentSchemas|\$defs|definitions)$/;

/** Rewrites a schema and every schema within it, innermost first. Values such as `default` are left alone. */
export function mapSchemas(schema: JsonSchema, rewrite: (schema: JsonSchema) => JsonSchema): JsonSchema {
  const visit = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(visit);
    return isObject(value) ? mapSchemas(value, rewrite) : value;
  };
  return rewrite(
    mapValues(schema, (value, keyword) => {
      if (HOLDS_NAMED_SCHEMAS.test(keyword)) return mapValues(asObject(value), visit);
      return HOLDS_SCHEMAS.test(keyword) ? visit(value) : value;
    }),
  );
}

/** What a `$ref` within `root` points to, by JSON Pointer. */
export function resolveRef(root: JsonSchema, ref: unknown): JsonSchema | undefined {
  if (typeof ref !== 'string' || !/^#(\/|$)/.test(ref)) return undefined;
  let target: unknown = root;
  for (const key of pointerKeys(ref)) {
    target = Object.hasOwn(Object(target), key) ? (target as JsonSchema)[key] : undefined;
  }
  return isObject(target) ? target : undefined;
}

export function pointerKeys(ref: string): string[] {
  const steps = ref.split('/').slice(1);
  return steps.map((step) => percentDecoded(step).replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Schema generators often leave a `%` in a name as it is. */
function percentDecoded(step: string): string {
  try {
    return decodeURIComponent(step);
  } catch {
    return step;
  }
}

/** One schema that describes what all of `parts` do. Where they disagree, the last one's word stands. */
export function mergeSchemas(parts: JsonSchema[]): JsonSchema {
  const merged = Object.fromEntries(parts.flatMap(Object.entries)) as JsonSchema;
  if (merged.properties) {
    const properties = new Map<string, JsonSchema>();
    for (const [name, form] of parts.flatMap((part) => Object.entries(asObject(part.properties)))) {
      properties.set(name, { ...properties.get(name), ...asObject(form) });
    }
    merged.properties = Object.fromEntries(properties);
  }
  if (merged.required) merged.required = [...new Set(parts.flatMap((part) => asList(part.required)))];
  return merged;
}

export function withNote(schema: JsonSchema, note: string): JsonSchema {
  return { ...schema, description: [schema.description, note].filter(Boolean).join(' ') };
}

export function mapValues(object: JsonSchema, map: (value: unknown, key: string) => unknown): JsonSchema {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}

export function asObject(value: unknown): JsonSchema {
  return isObject(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
