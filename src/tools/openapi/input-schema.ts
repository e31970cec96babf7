import type { JsonSchema } from '../../agent/tools/tool.ts';
import { clip } from '../../common/clip.ts';
import { resolve, targetOf, type Description } from './description.ts';
import { allowingDigits } from './formats.ts';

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
    const { nullable, ...rest } = part as JsonSchema;
    // OpenAPI 3.0's way to say that a referenced schema may also be null.
    if (nullable === true && !rest.type) return { anyOf: [copy(rest), { type: 'null' }] };
    const sent = withoutProperties(part as JsonSchema, readOnlyNames(description, part as JsonSchema));
    const entries = Object.entries(allowingDigits(sent)).filter(
      ([key, value]) => !LEFT_OUT.test(key) && (key !== 'pattern' || isUsablePattern(String(value))),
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

/** The server sets these, so a request does not have them even where the schema requires them. */
function readOnlyNames(description: Description, schema: JsonSchema, seen = new Set<JsonSchema>()): string[] {
  if (!schema || seen.has(schema)) return [];
  seen.add(schema);
  const { properties = {}, allOf = [] } = schema as { properties?: Record<string, JsonSchema>; allOf?: JsonSchema[] };
  return [
    ...Object.keys(properties).filter(
      (name) => properties[name]?.readOnly || resolve(description, properties[name])?.readOnly,
    ),
    ...allOf.flatMap((part) => readOnlyNames(description, resolve(description, part), seen)),
  ];
}

function withoutProperties(schema: JsonSchema, names: string[]): JsonSchema {
  if (!names.length) return schema;
  const { properties, required, allOf } = schema;
  const isSent = (name: string): boolean => !names.includes(name);
  return {
    ...schema,
    ...(!!properties && {
      properties: Object.fromEntries(Object.entries(properties).filter(([name]) => isSent(name))),
    }),
    ...(Array.isArray(required) && { required: required.filter(isSent) }),
    ...(Array.isArray(allOf) && { allOf: allOf.map((part) => withoutProperties(part, names)) }),
  };
}

/** Descriptions hold patterns of the server's own language. One that JavaScript refuses is left for the server to check. */
function isUsablePattern(pattern: string): boolean {
  try {
    return !!new RegExp(pattern, 'u');
  } catch {
    return false;
  }
}
