import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

/** Radio buttons, drawn as one segmented control. */
export function choices<Value extends string>(
  name: string,
  values: readonly Value[],
  current: Value,
  choose: (value: Value) => void,
): TemplateResult {
  return html`<span class="choices" role="radiogroup" aria-label=${name}>
    ${values.map(
      (value) =>
        html`<label class=${value === current ? value : 'muted'}>
          <input type="radio" name=${name} .checked=${live(value === current)} @change=${() => choose(value)} />${value}
        </label>`,
    )}
  </span>`;
}
