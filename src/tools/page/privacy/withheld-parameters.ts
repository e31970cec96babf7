// A form sent by GET writes every field into the address, where the next page cannot tell which were secret.
import { isOffLimits } from '../dom/marks.ts';
import { rootOf } from '../dom/rendered-tree.ts';
import { isSecret } from './secret-fields.ts';

const NAMES_KEY = 'agent-chat:withheld';
const MAX_NAMES = 200;

/** Keeps the names, never the values, of the fields that the model may not see, for as long as the tab lives. */
export function noteParameters({ target }: Event): void {
  const form = target as HTMLFormElement;
  const fresh = [...rootOf(form).querySelectorAll<HTMLInputElement>('input,select,textarea')]
    .filter((field) => field.form === form && field.name)
    .filter((field) => field.type === 'hidden' || isOffLimits(field) || isSecret(field))
    .map((field) => field.name);
  if (!fresh.length) return;
  const names = [...new Set([...fresh, ...withheldParameters()])].slice(0, MAX_NAMES);
  try {
    sessionStorage.setItem(NAMES_KEY, names.join('\n'));
  } catch {
    // Without storage, the next page goes by the parameter's name and value alone.
  }
}

export function withheldParameters(): string[] {
  try {
    return sessionStorage.getItem(NAMES_KEY)?.split('\n') ?? [];
  } catch {
    return [];
  }
}
