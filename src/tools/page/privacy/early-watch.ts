// Runs from the entry point, because the visitor may reveal a password or send a form long before the page tools load.
// It ships with the launcher, so it imports nothing and only takes notes. The page tools judge them.

/** Followed by a field's name, a key in `sessionStorage`. Its value is a `Verdict`, and never what the field held. */
export const PARAMETER_KEY = 'agent-chat:field:';

export type Verdict = 'secret' | 'unsure' | 'hidden' | 'ordinary';

/** Every field that was a password field when the visitor typed or clicked. */
export const passwordFields = new Set<Element>();

export function watchFields(): void {
  for (const type of ['input', 'pointerdown', 'click']) addEventListener(type, notePasswords, true);
  addEventListener('formdata', noteForm, true);
}

function notePasswords(event: Event): void {
  const root = (event.composedPath()[0] as Partial<Node>).getRootNode?.() as ParentNode | undefined;
  root?.querySelectorAll('[type=password]').forEach((field) => passwordFields.add(field));
}

function noteForm({ target }: Event): void {
  try {
    for (const field of (target as Element).matches('[method=post i]') ? [] : (target as HTMLFormElement)) {
      const isSecret = passwordFields.has(field) || field.closest('[type=password],[data-agent-private]');
      sessionStorage[PARAMETER_KEY + (field as HTMLInputElement).name] = isSecret ? 'secret' : 'unsure';
    }
  } catch {
    // Without storage, the next page goes by the address alone.
  }
}
