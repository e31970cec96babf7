import type { JsonSchema } from '../../agent/tools/tool.ts';
import { clip } from '../../common/clip.ts';
import { resolve, targetOf, type Description } from './description.ts';

const MAX_DESCRIPTION_LENGTH = 300;
/** These cost tokens and tell a model little, or mean something only in the description as a whole. */
const LEFT_OUT = /^(x-.*|examples?|externalDocs|xml|discriminator|deprecated|\$id|\$schema)$/;
const SCHEMA_MAPS = /^(properties|patternProperties|dependentSchemas|\$defs)$/;
const SUBSCHEMAS = /^(items|prefixItems|additionalProperties|propertyNames|contains|not|if|then|else|(all|any|one)Of)$/;

/** An object schema for a tool, with a copy in `$defs` of every schema of the description that it refers to. */
export function selfContained(description: Description, schema: JsonSchema): JsonSchema {
  const names = new Map<string, string>();
  const $defs: JsonSchema = {};

  function copy(part: unknown): unknown {
    if (Array.isArray(part)) return part.map(copy);
    if (!part || typeof part !== 'object') return part;
    const entries = Object.entries(withoutReadOnly(description, part as JsonSchema)).filter(
      ([key]) => !LEFT_OUT.test(key),
    );
    return Object.fromEntries(entries.map(([keyword, value]) => [keyword, copyKeyword(keyword, value)]));
  }

  function copyKeyword(keyword: string, value: unknown): unknown {
    if (keyword === '$ref') return `#/$defs/${define(String(value))}`;
    if (keyword === 'description') return clip(String(value), MAX_DESCRIPTION_LENGTH);
    if (SUBSCHEMAS.test(keyword)) return copy(value);
    if (!SCHEMA_MAPS.test(keyword)) return value;
    return Object.fromEntries(Object.entries(Object(value)).map(([name, member]) => [name, copy(member)]));
  }

  function define(reference: string): string {
    if (!names.has(reference)) {
      const word = reference
        .split('/')
        .at(-1)!
        .replace(/[^\w-]/g, '_');
      const name = word in $defs ? `${word}_${names.size}` : word;
      // Named before it is copied, since it may refer to itself.
      names.set(reference, name);
      $defs[name] = {};
      $defs[name] = copy(targetOf(description, reference));
    }
    return names.get(reference)!;
  }

  return { ...(copy(schema) as JsonSchema), ...(names.size && { $defs }) };
}

/** The server sets such a property, so a request does not have it even where the schema requires it. */
function withoutReadOnly(description: Description, schema: JsonSchema): JsonSchema {
  const { properties, required } = schema as { properties?: Record<string, JsonSchema>; required?: unknown };
  if (!properties) return schema;
  const isSent = (name: string): boolean => !resolve(description, properties[name])?.readOnly;
  return {
    ...schema,
    properties: Object.fromEntries(Object.entries(properties).filter(([name]) => isSent(name))),
    ...(Array.isArray(required) && { required: required.filter(isSent) }),
  };
}
