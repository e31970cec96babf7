import { isObject } from '../common/is-object.ts';
import type { JsonSchema } from '../common/json.ts';
import { asList, asObject, mapSchemas, mapValues, mergeSchemas, resolveRef } from './subschemas.ts';

const COMBINATOR = /^#\/(anyOf|oneOf|allOf)\/(\d+)/;

/**
 * A tool's schema in a form that OpenAI and Anthropic take, changed no more than that needs. It may allow more than the
 * site's own, which is the one that calls are validated against.
 */
export function portableSchema(schema: JsonSchema): JsonSchema {
  const root = mapSchemas(schema, modernised);
  const {
    anyOf: _any,
    oneOf: _one,
    allOf: _all,
    $ref: _ref,
    $schema: _draft,
    ...flat
  } = flattened(root, root, new Set());
  // Providers allow none of these at the root.
  for (const keyword of ['enum', 'const', 'not']) delete flat[keyword];
  return keepingReferredBranches({ ...flat, type: 'object', properties: flat.properties ?? {} }, root);
}

/** Anthropic checks schemas against draft 2020-12, and OpenAI wants every array to have `items`. */
function modernised(original: JsonSchema): JsonSchema {
  const schema = { ...original };
  if (Array.isArray(schema.items)) {
    Object.assign(schema, { prefixItems: schema.items, items: schema.additionalItems });
    delete schema.additionalItems;
  }
  if ([schema.type].flat().includes('array') && !isObject(schema.items)) {
    if (schema.items === false) schema.maxItems ??= asList(schema.prefixItems).length;
    schema.items = {};
  }
  for (const [flag, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' })) {
    if (typeof schema[flag] === 'boolean') schema[flag] = schema[flag] ? schema[bound] : undefined;
  }
  if (!Array.isArray(schema.required)) delete schema.required;
  if (schema.properties) {
    const allowed = Object.entries(schema.properties).filter(([, form]) => form !== false);
    schema.properties = mapValues(Object.fromEntries(allowed), asObject);
  }
  return schema;
}

/** A union or an intersection as one object, with every branch's properties. */
function flattened(schema: JsonSchema, root: JsonSchema, open: Set<JsonSchema>, budget = { refs: 64 }): JsonSchema {
  const flatten = (part: unknown): JsonSchema => flattened(asObject(part), root, new Set(open).add(schema), budget);
  const target = resolveRef(root, schema.$ref);
  const referred = target && !open.has(target) && budget.refs-- > 0 ? [target] : [];
  const parts = [...referred, ...asList(schema.allOf)].map(flatten);
  const unions = [schema.anyOf, schema.oneOf].map(asList).filter(({ length }) => length);
  if (!parts.length && !unions.length) return schema;
  return mergeSchemas([...unions.map((branches) => eitherOf(branches.map(flatten))), ...parts, schema]);
}

function eitherOf(branches: JsonSchema[]): JsonSchema {
  const forms = new Map<string, Map<string, unknown>>();
  for (const [name, form] of branches.flatMap(({ properties }) => Object.entries(asObject(properties)))) {
    forms.set(name, (forms.get(name) ?? new Map<string, unknown>()).set(JSON.stringify(form), form));
  }
  const properties = [...forms].map(([name, distinct]) => {
    const anyOf = [...distinct.values()];
    return [name, anyOf.length > 1 ? { anyOf } : anyOf[0]];
  });
  const [first, ...others] = branches.map(({ required }) => new Set(asList(required)));
  const required = [...first!].filter((name) => others.every((names) => names.has(name)));
  return { properties: Object.fromEntries(properties), ...(required.length && { required }) };
}

/** A `$ref` may point into a branch that the root no longer has. Such a branch moves to `$defs`. */
function keepingReferredBranches(flat: JsonSchema, root: JsonSchema): JsonSchema {
  const moved: JsonSchema = {};
  function repoint(schema: JsonSchema): JsonSchema {
    const [pointer, keyword, index] = COMBINATOR.exec(String(schema.$ref)) ?? [];
    if (!pointer) return schema;
    const name = `${keyword}-${index}`;
    if (!(name in moved)) {
      moved[name] = {};
      moved[name] = mapSchemas(resolveRef(root, pointer) ?? {}, repoint);
    }
    return { ...schema, $ref: String(schema.$ref).replace(pointer, `#/$defs/${name}`) };
  }
  const schema = mapSchemas(flat, repoint);
  return Object.keys(moved).length ? { ...schema, $defs: { ...asObject(schema.$defs), ...moved } } : schema;
}
