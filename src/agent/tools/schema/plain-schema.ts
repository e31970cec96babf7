// Most tools have a plain schema, and most calls fit it. Seeing that here saves the validator's 6.5 kB, which is then
// downloaded only for another schema, or to say what is wrong with a call.
import type { JsonSchema } from '../tool.ts';

// oxlint-disable-next-line typescript/no-explicit-any -- Each keyword has a rule of its own type.
type Check = (rule: any, value: any, schema: JsonSchema) => boolean;

const note: Check = () => true;

/** Each may say no to a value that fits, and never says yes to one that does not. */
const CHECKS: Record<string, Check> = {
  title: note,
  description: note,
  default: note,
  type: (rule, value) =>
    [rule].flat().some((type) => (type === 'integer' ? Number.isInteger(value) : type === typeOf(value))),
  enum: (rule, value) => rule.includes(value),
  minimum: (rule, value) => value >= rule,
  maximum: (rule, value) => value <= rule,
  minItems: (rule, value) => value?.length >= rule,
  maxItems: (rule, value) => value?.length <= rule,
  items: (rule, value) => Array.isArray(value) && value.every((item) => surelyFits(rule, item)),
  required: (rule, value) => rule.every((key: string) => Object.hasOwn(Object(value), key)),
  properties: (rule, value) =>
    Object.entries(Object(value)).every(([key, part]) => !Object.hasOwn(rule, key) || surelyFits(rule[key], part)),
  additionalProperties: (_, value, { properties = {} }) =>
    Object.keys(Object(value)).every((key) => Object.hasOwn(properties as object, key)),
};

/** Whether every keyword in the schema is checked here. */
export function isPlain(schema: JsonSchema): boolean {
  const inner = [...Object.values(schema.properties ?? {}), schema.items ?? []].flat();
  return Object.keys(schema).every((keyword) => Object.hasOwn(CHECKS, keyword)) && inner.every(isPlain);
}

/** If not, the validator decides. */
export function surelyFits(schema: JsonSchema, value: unknown): boolean {
  return (
    typeOf(schema) === 'object' &&
    Object.entries(schema).every(
      ([keyword, rule]) => Object.hasOwn(CHECKS, keyword) && CHECKS[keyword]!(rule, value, schema),
    )
  );
}

function typeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}
