// JSON Schema to GBNF: https://github.com/ggml-org/llama.cpp/blob/master/grammars/README.md
// The runtime's own converter makes every property required, which has the model invent values.
import { flatten, isSchemaObject, type JsonSchema, type SchemaObject } from './schema.ts';

/** Longer repetitions make llama.cpp refuse a grammar, so larger bounds are not enforced. */
const MAX_REPEATS = 100;

// White space is fixed, as a model that may choose it can go on choosing it for ever.
const JSON_RULES = String.raw`
value ::= object | array | string | number | boolean | null
object ::= "{" (string ": " value (", " string ": " value)*)? "}"
array ::= "[" (value (", " value)*)? "]"
string ::= "\"" char* "\""
char ::= [^"\\\x00-\x1F] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})
number ::= integer ("." [0-9]{1,15})?
integer ::= "-"? ("0" | [1-9] [0-9]{0,14})
boolean ::= "true" | "false"
null ::= "null"`;

/** A value that fits `schema`, between two fixed texts. */
export interface Form {
  schema: JsonSchema;
  before?: string;
  after?: string;
}

/** A grammar for any one of the forms. */
export function jsonGrammar(forms: Form[]): string {
  const rules: string[] = [];
  const choices = forms.map(
    ({ schema, before = '', after = '' }) => `${literal(before)} ${defineRules(schema, rules)} ${literal(after)}`,
  );
  return [`root ::= ${anyOf(choices)}`, ...rules.map((body, index) => `rule-${index} ::= ${body}`), JSON_RULES].join(
    '\n',
  );
}

/** Adds the rules for a schema, and returns the name of its own. */
function defineRules(root: JsonSchema, rules: string[]): string {
  const references = new Map<string, string>();

  function define(body: string): string {
    return `rule-${rules.push(body) - 1}`;
  }

  function value(schema: JsonSchema | undefined): string {
    if (!isSchemaObject(schema)) return 'value';
    if (!schema.$ref) return define(expression(flatten(schema, root)));
    // The rule is named before it is built, as it may refer to itself.
    const key = JSON.stringify(schema);
    if (!references.has(key)) {
      const index = rules.length;
      references.set(key, define(''));
      rules[index] = expression(flatten(schema, root));
    }
    return references.get(key)!;
  }

  function expression(schema: SchemaObject): string {
    const constants = 'const' in schema ? [schema.const] : schema.enum;
    if (constants?.length) return anyOf(constants.map((item) => literal(JSON.stringify(item))));
    const { anyOf: some, oneOf: one, ...shared } = schema;
    const branches = some ?? one;
    if (branches?.length) {
      const isAlone = !shared.properties && !shared.type;
      return anyOf(branches.map((branch) => value(isAlone ? branch : { allOf: [shared, branch] })));
    }
    const implied = schema.properties ? 'object' : schema.items ? 'array' : 'value';
    return anyOf([schema.type ?? implied].flat().map((type) => typed(type, schema)));
  }

  function typed(type: string, schema: SchemaObject): string {
    if (type === 'object') return `"{" ${members(schema)} "}"`;
    if (type === 'array') return `"[" ${elements(schema)} "]"`;
    if (type === 'string') return `"\\"" char${repeat(schema.minLength, schema.maxLength)} "\\""`;
    return ['number', 'integer', 'boolean', 'null'].includes(type) ? type : 'value';
  }

  function members({ properties, required = [], additionalProperties }: SchemaObject): string {
    if (!properties && required.length === 0) {
      if (additionalProperties === false) return '';
      const member = `string ": " ${value(additionalProperties)}`;
      return `(${member} (", " ${member})*)?`;
    }
    // From the last property back: `first` may open the object, and `rest` follows a member.
    let first = '""';
    let rest = '""';
    for (const name of [...new Set([...Object.keys(properties ?? {}), ...required])].toReversed()) {
      const schema = properties?.[name];
      if (schema === false) continue;
      const member = `${literal(`${JSON.stringify(name)}: `)} ${value(schema)}`;
      const isOptional = !required.includes(name);
      first = define(`${member} ${rest}${isOptional ? ` | ${first}` : ''}`);
      rest = define(`(", " ${member})${isOptional ? '?' : ''} ${rest}`);
    }
    return first;
  }

  function elements({ items, prefixItems, minItems = 0, maxItems }: SchemaObject): string {
    if (Array.isArray(items)) return items.map(value).join(' ", " ');
    if (prefixItems) return prefixItems.map(value).join(' ", " ');
    if (maxItems === 0) return '';
    const item = value(items);
    const more = repeat(Math.max(minItems - 1, 0), (maxItems ?? Infinity) - 1);
    return `(${item} (", " ${item})${more})${minItems === 0 ? '?' : ''}`;
  }

  return value(root);
}

function repeat(min = 0, max = Infinity): string {
  return `{${Math.min(min, MAX_REPEATS)},${max > MAX_REPEATS ? '' : max}}`;
}

function anyOf(expressions: string[]): string {
  return `(${expressions.join(' | ')})`;
}

/** Takes JSON text or a tool's name, whose only escapes are those that GBNF shares. */
function literal(text: string): string {
  return JSON.stringify(text);
}
