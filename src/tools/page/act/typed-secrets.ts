// Which of the values that a call would type are secrets, so that cards and the history can mask them.
import { rememberSecret } from '../privacy/known-secrets.ts';
import { redact } from '../privacy/sanitize.ts';
import { currentValue, isSecret } from '../privacy/secret-fields.ts';
import { findElement } from '../read/lookup.ts';
import { isCommandKey } from './keyboard.ts';

/** Judges each field as it will be once all are filled, so that three digits beside a new card number count. */
export function secretFieldsAmong(values: Map<Element, string>): Set<Element> {
  const filled = (field: Element): string => values.get(field) ?? currentValue(field);
  return new Set([...values.keys()].filter((field) => isSecret(field, filled)));
}

/** Takes arguments that have not been validated. A value whose field cannot be found may be for a secret one. */
export function secretsInFill(fields: unknown): string[] {
  const given = [fields].flat().map((item) => {
    const { ref, value } = Object(item) as { ref?: unknown; value?: unknown };
    return { field: findElement(ref), value };
  });
  const typed = given.flatMap(({ field, value }) =>
    typeof value === 'string' || typeof value === 'number' ? { field, value: String(value) } : [],
  );
  const secret = secretFieldsAmong(new Map(typed.flatMap(({ field, value }) => (field ? [[field, value]] : []))));
  return typed
    .filter(({ field, value }) => value && (!field || secret.has(field) || redact(value) !== value))
    .map(({ value }) => value);
}

/** Text for a secret field, or for one that cannot be found. Keys with a name, such as Enter, give nothing away. */
export function isSecretKey(key: unknown, field: Element | undefined): boolean {
  if ((typeof key !== 'string' && typeof key !== 'number') || isCommandKey(String(key))) return false;
  return !field || secretFieldsAmong(new Map([[field, currentValue(field) + key]])).size > 0;
}

/** A page may send a code and empty its field at once, so the value is remembered before it is typed. */
export function rememberTyped(values: Map<Element, string>): void {
  for (const field of secretFieldsAmong(values)) rememberSecret(values.get(field)!);
}
