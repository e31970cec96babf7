// The browser's own `alert`, `confirm` and `prompt`. The visitor answers them, and the model is told.
import { asData, clip } from '../dom/page-text.ts';
import type { View } from '../dom/rendered-tree.ts';
import { replace } from '../dom/replace.ts';
import { meaningOf, namesSecret } from '../privacy/caption-meaning.ts';
import { rememberSecret } from '../privacy/known-secrets.ts';
import { HIDDEN, sanitize } from '../privacy/sanitize.ts';

const MAX_LENGTH = 500;
const DECLINED = 'Cancel, so do not try it again';

/** No event announces these calls, so the functions are wrapped until the signal aborts. */
export function overhearDialogs(view: View, signal: AbortSignal, tell: (report: string) => void): void {
  const { alert, confirm, prompt } = view;
  const report = (outcome: string, ...texts: unknown[]): void =>
    tell(`${outcome}\n${asData(texts.map((text) => clip(sanitize(String(text)), MAX_LENGTH)))}`);
  replace(view, 'alert', signal, (message: unknown = '') => {
    alert.call(view, message);
    report('The page showed this alert, and the visitor closed it:', message);
  });
  replace(view, 'confirm', signal, (message = '') => {
    const agreed = confirm.call(view, message);
    report(`The page asked the visitor to confirm this, and they chose ${agreed ? 'OK' : DECLINED}:`, message);
    return agreed;
  });
  replace(view, 'prompt', signal, (message = '', suggested) => {
    const answer = prompt.call(view, message, suggested);
    const isSecret = !!answer && namesSecret(meaningOf(String(message)));
    if (isSecret) rememberSecret(answer);
    if (answer === null) report(`The page asked the visitor this, and they chose ${DECLINED}:`, message);
    else report('The page asked the visitor, and they answered:', message, `Answer: ${isSecret ? HIDDEN : answer}`);
    return answer;
  });
}
