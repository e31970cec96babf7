import type { JsonSchema } from '../common/json.ts';
import { asList, asObject, mapValues, mergeSchemas, resolveRef, withNote } from './subschemas.ts';

/** References that refer to references can double a schema at each step, so writing them out has limits. */
const MAX_GROWTH = 8;
const MAX_REF_DEPTH = 12;

const SCALARS = ['string', 'number', 'boolean'].map((type) => ({ type }));
const ANY_ITEM = { anyOf: [...SCALARS, { type: 'object' }] };
const ANY_VALUE = { anyOf: [...ANY_ITEM.anyOf, { type: 'array', items: ANY_ITEM }] };

/** Keywords that tell a model nothing about the value. */
const SILENT = /^(\$.*|definitions|title|x-.*)$/;

interface Scope {
  root: JsonSchema;
  /** The schemas whose references are being written out. */
  open: JsonSchema[];
  /** How many more characters references may add. */
  room: { characters: number };
}

/**
 * A portable schema in the few keywords that every server reads: `type`, `description`, `enum`, `properties`,
 * `required`, `items` and `anyOf`. Ollama silently drops the others, and Gemini, Moonshot and llama.cpp refuse some.
 * What they said goes into the description.
 */
export function plainSchema(root: JsonSchema): JsonSchema {
  const room = { characters: JSON.stringify(root).length * MAX_GROWTH };
  return { properties: {}, ...plain(root, { root, open: [root], room }) };
}

function plain(value: unknown, outer: Scope): JsonSchema {
  const scope = { ...outer, open: [...outer.open] };
  const { anyOf, oneOf, description, ...schema } = writtenOut(value, scope);
  const branches = asList(anyOf ?? oneOf).filter((branch) => branch !== false);
  const forms = branches.length
    ? alternatives(schema, branches, scope)
    : typesOf(schema).map((type) => typed(type, schema, scope));
  const union = forms.flatMap<JsonSchema>((form) =>
    form.anyOf && !form.description ? (form.anyOf as JsonSchema[]) : form,
  );
  const result: JsonSchema =
    union.length === 1 ? union[0]! : union.length ? { anyOf: union } : withRules(ANY_VALUE, schema);
  return description ? withNote({ ...result, description }, String(result.description ?? '')) : result;
}

/** Moonshot takes nothing beside `anyOf`, so each branch gets what the branches share. */
function alternatives(shared: JsonSchema, branches: unknown[], scope: Scope): JsonSchema[] {
  const copies = JSON.stringify(shared).length * (branches.length - 1);
  if (!Object.keys(shared).length) return branches.map((branch) => plain(branch, scope));
  if (!spend(scope, copies)) return [plain(shared, scope)];
  return branches.map((branch) => plain({ allOf: [shared, branch] }, scope));
}

/** The schema with its own `$ref` and `allOf` merged in. */
function writtenOut(value: unknown, scope: Scope): JsonSchema {
  const { $ref, allOf, ...own } = asObject(value);
  const parts = asList(allOf).map((part) => writtenOut(part, scope));
  const target = resolveRef(scope.root, $ref);
  if (!target) return mergeSchemas([...parts, own]);
  const isRecursive = scope.open.includes(target);
  const fits = scope.open.length <= MAX_REF_DEPTH && scope.room.characters > 0;
  if (isRecursive || !fits || !spend(scope, JSON.stringify(target).length)) {
    const description = isRecursive ? 'Has the same form as the value that holds it.' : undefined;
    return mergeSchemas([{ type: target.type, description }, ...parts, own]);
  }
  scope.open.push(target);
  return mergeSchemas([writtenOut(target, scope), ...parts, own]);
}

function spend({ room }: Scope, characters: number): boolean {
  return (room.characters -= characters) >= 0;
}

function typesOf(schema: JsonSchema): unknown[] {
  if (schema.type) return [...new Set([schema.type, schema.nullable ? 'null' : []].flat())];
  const values = valuesOf(schema);
  if (values) return [...new Set(values.map(typeOf))];
  if (schema.properties || schema.additionalProperties || schema.required) return ['object'];
  return schema.items || schema.prefixItems ? ['array'] : [];
}

function valuesOf(schema: JsonSchema): unknown[] | undefined {
  return 'const' in schema ? [schema.const] : schema.enum ? asList(schema.enum) : undefined;
}

function typeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

function typed(type: unknown, schema: JsonSchema, scope: Scope): JsonSchema {
  const {
    properties,
    required,
    items,
    prefixItems,
    additionalProperties,
    enum: _enum,
    const: _const,
    ...rules
  } = schema;
  const form: JsonSchema = { type };
  const values = valuesOf(schema)?.filter((value) => typeOf(value) === (type === 'integer' ? 'number' : type));
  if (type === 'null') return form;
  // Gemini lists only strings.
  if (values?.length) (type === 'string' ? form : rules).enum = values;
  if (type === 'object') {
    const named = mapValues(asObject(properties), (property) => plain(property, scope));
    const needed = asList(required).filter((name) => Object.hasOwn(named, String(name)));
    if (Object.keys(named).length) form.properties = named;
    if (needed.length) form.required = needed;
    if (Object.keys(asObject(additionalProperties)).length)
      rules.additionalProperties = plain(additionalProperties, scope);
  }
  if (type === 'array') {
    const forms = [...asList(prefixItems), ...(Object.keys(asObject(items)).length ? [items] : [])];
    form.items = forms.length ? plain({ anyOf: forms }, scope) : ANY_ITEM;
    if (prefixItems) rules.prefixItems = prefixItems;
  }
  return withRules(form, rules);
}

function withRules(form: JsonSchema, { type: _type, nullable: _nullable, ...rules }: JsonSchema): JsonSchema {
  const telling = Object.entries(rules).filter(
    // zod bounds every integer by the largest safe one.
    ([keyword, value]) => !SILENT.test(keyword) && value !== undefined && !isSafeBound(value),
  );
  return telling.length ? withNote(form, JSON.stringify(Object.fromEntries(telling))) : form;
}

function isSafeBound(value: unknown): boolean {
  return value === Number.MAX_SAFE_INTEGER || value === Number.MIN_SAFE_INTEGER;
}
