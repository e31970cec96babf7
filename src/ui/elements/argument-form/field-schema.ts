import type { JsonSchema } from '../../../agent/tools/tool.ts';
import { followPointer } from '../../../common/json-pointer.ts';
import { isRecord } from '../../kit/readable-values.ts';

/** Ends a schema that refers to itself. */
const MAX_DEPTH = 6;

/**
 * A schema in the few shapes that have a control. References are followed, "or null" is dropped, and a union of
 * constants becomes an `enum`, with the titles in `enumNames`. Answers are still checked against the original.
 */
export function fieldSchema(schema: JsonSchema, root = schema, depth = 0): JsonSchema {
  if (depth > MAX_DEPTH) return {};
  const inner = (part: unknown): JsonSchema => (isRecord(part) ? fieldSchema(part, root, depth + 1) : {});
  const { $ref, $defs: _, anyOf, oneOf, allOf, ...own } = schema;
  const branches = [anyOf ?? oneOf ?? []]
    .flat()
    .map(inner)
    .filter(({ type }) => type !== 'null');
  const only = [$ref && followPointer(root, String($ref)), ...[allOf].flat()].filter(isRecord).map(inner);
  const parts = [...only, ...branches];
  const types = [own.type].flat().filter((type) => type && type !== 'null');
  return {
    ...(parts.length === 1
      ? parts[0]
      : branches.length && branches.every(({ enum: list }) => list) && merged(branches)),
    ...own,
    ...(types.length === 1 && { type: types[0] }),
    ...('const' in own && { enum: [own.const] }),
    ...(isRecord(own.items) && { items: inner(own.items) }),
    ...(isRecord(own.properties) && {
      properties: Object.fromEntries(Object.entries(own.properties).map(([key, part]) => [key, inner(part)])),
    }),
  };
}

function merged(branches: JsonSchema[]): JsonSchema {
  const options = branches.flatMap(({ enum: list, title }) =>
    (list as unknown[]).map((value, _, { length }) => ({ value, name: length === 1 ? title : undefined })),
  );
  return { enum: options.map(({ value }) => value), enumNames: options.map(({ name }) => name) };
}

/** How an option of a schema's `enum` is shown. */
export function optionName({ enum: options, enumNames }: JsonSchema, option: unknown): string {
  const name = (enumNames as unknown[] | undefined)?.[(options as unknown[]).indexOf(option)] ?? option;
  return typeof name === 'string' ? name : JSON.stringify(name);
}
