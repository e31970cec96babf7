// A form sent by GET writes every field into the address, where the next page cannot tell which were secret.
// So a verdict on each field's name is kept for as long as the tab lives.
import { isOffLimits } from '../dom/marks.ts';
import { fieldsOf, isRendered } from '../dom/rendered-tree.ts';
import { meaningOf, namesOrdinary, namesSecret } from './caption-meaning.ts';
import { PARAMETER_KEY, type Verdict } from './early-watch.ts';
import { isSecret } from './secret-fields.ts';

const COMMON_NAME = /^(q|s|query|keywords?|term|page|lang|category|tab|view|user|login)$/i;

/** Replaces the early watcher's notes on a form with a full judgement. */
export function noteParameters({ target }: Event): void {
  const form = target as HTMLFormElement;
  if (form.matches('[method=post i]')) return;
  const fields = fieldsOf(form).filter(({ name }) => name);
  const verdicts = fields.map((field): [string, Verdict] => [
    field.name,
    isOffLimits(field) || isSecret(field) ? 'secret' : field.type === 'hidden' ? 'hidden' : 'ordinary',
  ]);
  try {
    // Where fields share a name, the ordinary ones are written first and so do not count.
    for (const [name, verdict] of verdicts.sort(([, a], [, b]) => +(a !== 'ordinary') - +(b !== 'ordinary'))) {
      sessionStorage.setItem(PARAMETER_KEY + name, verdict);
    }
  } catch {
    // Without storage, the next page goes by the address alone.
  }
}

/** Whether a parameter is known to have come from a secret or private field, or is named like one. */
export const isSecretParameter = (name: string): boolean =>
  verdictOn(name) === 'secret' || (verdictOn(name) !== 'ordinary' && namesSecret(meaningOf(name)));

/** `besideSecret` says that the address also holds a password or the like, so a form that we never saw may have sent it. */
export function isWithheldParameter(name: string, value: string, besideSecret: boolean): boolean {
  const verdict = verdictOn(name) ?? (besideSecret ? 'unsure' : 'ordinary');
  if (isSecretParameter(name) || verdict === 'hidden') return true;
  return verdict === 'unsure' && !!value && !isPlainlyOrdinary(name, value);
}

function isPlainlyOrdinary(name: string, value: string): boolean {
  const namesakes = [...document.getElementsByName(name)] as HTMLInputElement[];
  if (namesakes.some((field) => field.type === 'hidden' || isOffLimits(field) || isSecret(field))) return false;
  const isOnShow = namesakes.some((field) => field.value === value && isRendered(field));
  return isOnShow || COMMON_NAME.test(name) || namesOrdinary(meaningOf(name));
}

function verdictOn(name: string): Verdict | null {
  try {
    return sessionStorage.getItem(PARAMETER_KEY + name) as Verdict | null;
  } catch {
    return null;
  }
}
