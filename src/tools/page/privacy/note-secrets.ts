import { extendPrivacy, isOffLimits } from '../dom/marks.ts';
import { FIELD } from '../dom/nearby-text.ts';
import { is } from '../dom/rendered-tree.ts';
import { replicasOf } from '../dom/replicas.ts';
import { isTextField } from '../dom/roles.ts';
import { noteReference } from './card-numbers.ts';
import { passwordFields } from './early-watch.ts';
import { meaningOfField } from './field-clues.ts';
import { rememberSecret } from './known-secrets.ts';
import { boxesOf, currentValue, isSecret } from './secret-fields.ts';
import { hideTextIn, noteSecretText } from './secret-text.ts';
import { isSecretParameter } from './withheld-parameters.ts';

/** A shorter private value, such as a quantity or a town, is too likely to stand elsewhere for other reasons. */
const MIN_PRIVATE_LENGTH = 6;

/** Finds what is secret in a document or shadow root. Must run before any of its text is read for the model. */
export function noteSecrets(root: Document | ShadowRoot): void {
  Array.from(noteSecretsInSteps(root));
}

/** Yields wherever the page may be given a turn. */
export function* noteSecretsInSteps(root: Document | ShadowRoot): Generator<void> {
  extendPrivacy(root);
  if (root === document) noteEarlierSecrets();
  for (const field of root.querySelectorAll(FIELD)) yield noteField(field);
  yield* noteSecretText(root);
}

/** Secrets whose fields are gone: replaced by "Show password", or sent from the previous page. */
function noteEarlierSecrets(): void {
  for (const field of passwordFields) {
    rememberSecret(currentValue(field));
    if (!field.isConnected && isSecret(field)) passwordFields.delete(field);
  }
  for (const [name, value] of new URLSearchParams(location.search)) if (isSecretParameter(name)) rememberSecret(value);
}

function noteField(field: Element): void {
  const value = currentValue(field);
  // An empty password field is judged too, so that it is still known once it has been revealed and filled.
  if ((value || field.matches('[type=password]')) && isSecret(field)) {
    if (!is(field, 'input', 'select', 'textarea')) hideTextIn(field);
    replicasOf(field).forEach(hideTextIn);
    if (!is(field, 'select')) rememberSecret(boxesOf(field).map(currentValue).join(''));
  } else if (isTextField(field) && value.length >= MIN_PRIVATE_LENGTH) {
    if (isOffLimits(field)) rememberSecret(value);
    else if (/\d{4}/.test(value) && meaningOfField(field) === 'reference') noteReference(value);
  }
}
