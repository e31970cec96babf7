import type { JsonSchema } from '../../../common/json.ts';

/**
 * The validator tries every branch of a union to its full depth, so a recursive union takes exponential time. This puts
 * a shallow test in front of each branch, made of keywords that the branch has anyway. What is valid does not change,
 * but a branch is entered only by values that have its required keys and its constants.
 *
 * `lookup` holds every part of a schema by its address. The validator has resolved references already, so moving the
 * branches does not break them.
 */
export function guardUnions(lookup: Record<string, JsonSchema | boolean>): void {
  const target = (schema: JsonSchema): JsonSchema =>
    (lookup[schema.__absolute_ref__ as string] as JsonSchema) ?? schema;

  function guardOf(branch: JsonSchema): JsonSchema {
    const { required, properties = {}, allOf = [] } = target(branch);
    const constants = Object.entries(properties as Record<string, JsonSchema>).flatMap(([key, property]) => {
      const { const: only, enum: options = only === undefined ? undefined : [only] } = target(property);
      return options ? [[key, { enum: options }]] : [];
    });
    return { required, properties: Object.fromEntries(constants), allOf: (allOf as JsonSchema[]).map(guardOf) };
  }

  for (const schema of new Set(Object.values(lookup))) {
    for (const keyword of ['anyOf', 'oneOf']) {
      const branches = (schema as JsonSchema)[keyword];
      if (!Array.isArray(branches)) continue;
      (schema as JsonSchema)[keyword] = branches.map((branch: JsonSchema) => {
        const guard = guardOf(branch);
        // oxlint-disable-next-line unicorn/no-thenable
        return { if: guard, then: branch, else: guard };
      });
    }
  }
}
