import { must } from './rules.ts';

const only = (schema, keywords, complaint) =>
  Object.keys(schema).forEach((keyword) => must(keywords.split(' ').includes(keyword), `${complaint}: ${keyword}`));

/** What each provider demands of every schema within a tool's. */
const RULES = {
  openai(schema) {
    must(![schema.type].flat().includes('array') || schema.items, 'Invalid schema: array schema missing items');
    must(!Array.isArray(schema.items), "Invalid schema: items is not of type 'object', 'boolean'");
  },
  anthropic(schema) {
    for (const name of Object.keys(schema.properties ?? {})) {
      must(/^[a-zA-Z0-9_.-]{1,64}$/.test(name), 'input_schema.properties: Property keys should match pattern');
    }
    const isOlderDraft = Array.isArray(schema.items) || typeof schema.exclusiveMinimum === 'boolean';
    must(!isOlderDraft, 'input_schema: JSON schema is invalid. It must match JSON Schema draft 2020-12');
  },
  moonshot(schema) {
    must(schema.type || schema.anyOf || schema.$ref, 'Not a valid moonshot flavored json schema: type is not defined');
    must(!(schema.type && schema.anyOf), 'Not a valid moonshot flavored json schema: type belongs in anyOf items');
    must(!Array.isArray(schema.items), 'Not a valid moonshot flavored json schema: items must be an object');
  },
  gemini(schema) {
    only(schema, 'type description enum properties required items anyOf', 'function_declarations: Unknown name');
    must(!Array.isArray(schema.type), 'function_declarations: Proto field is not repeating');
    must(schema.type !== 'array' || schema.items, 'function_declarations: items: missing field');
    must(
      (schema.enum ?? []).every((value) => typeof value === 'string'),
      'function_declarations: enum: TYPE_STRING',
    );
    for (const name of schema.required ?? []) must(schema.properties?.[name], 'function_declarations: not defined');
  },
  'llama.cpp'(schema) {
    const failed = 'JSON schema conversion failed';
    must(typeof schema === 'object', `${failed}: Unrecognized schema`);
    must(!schema.pattern || /^\^.*\$$/.test(schema.pattern), `${failed}: Pattern must start with '^' and end with '$'`);
    must(schema.$ref !== '#', `${failed}: Unsupported ref`);
  },
  ollama(schema) {
    must(typeof schema === 'object', 'cannot unmarshal bool into Go struct field tools.function.parameters.properties');
  },
};
RULES.openrouter = (schema) => [RULES.openai, RULES.anthropic].forEach((rule) => rule(schema));

/** A schema, and each one within it that describes a value. */
export function schemasIn(schema) {
  const { properties, $defs, items, prefixItems, anyOf, oneOf, allOf } = schema;
  const inner = [
    ...Object.values({ ...properties }),
    ...Object.values({ ...$defs }),
    items,
    prefixItems,
    anyOf,
    oneOf,
    allOf,
  ];
  return [schema, ...inner.flat().flatMap((part) => (part === undefined ? [] : schemasIn(part)))];
}

export function checkSchema(root, provider) {
  const isCombined = ['anyOf', 'oneOf', 'allOf', 'enum', 'not'].some((keyword) => root[keyword]);
  must(root.type === 'object' && !isCombined, 'The schema must be a plain object');
  for (const schema of schemasIn(root)) {
    const steps = schema.$ref?.split('/').slice(1) ?? [];
    must(
      steps.reduce((part, step) => part?.[decodeURIComponent(step)], root) !== undefined,
      'Invalid schema: bad $ref',
    );
    RULES[provider]?.(schema);
  }
}
