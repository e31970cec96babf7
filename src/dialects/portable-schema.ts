import { isObject } from '../common/is-object.ts';

type Schema = Record<string, unknown>;

/**
 * Providers want a plain object at the root of a tool's schema. A union there is offered as one object with every
 * branch's properties; the browser still validates calls against the real schema.
 */
export function objectSchema({ anyOf, oneOf, allOf, ...root }: Schema): Schema & { type: 'object' } {
  delete root.$schema;
  const parts = [root, ...[allOf].flat().filter(isObject)];
  const branches = [anyOf, oneOf].flat().filter(isObject);
  if (parts.length + branches.length === 1) return { ...root, type: 'object', properties: root.properties ?? {} };

  const forms = new Map<string, unknown[]>();
  for (const { properties } of [...parts, ...branches]) {
    for (const [name, form] of Object.entries(isObject(properties) ? properties : {})) {
      if (!forms.get(name)?.push(form)) forms.set(name, [form]);
    }
  }
  const merged = [...forms].map(([name, anyOf]) => [name, anyOf.length > 1 ? { anyOf } : anyOf[0]]);
  const required = [...new Set(parts.flatMap((part) => part.required ?? []))];
  return { ...root, type: 'object', properties: Object.fromEntries(merged), required };
}
