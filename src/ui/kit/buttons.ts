import { html, nothing, type TemplateResult } from 'lit';
import { DOWN } from '../base/launcher-icons.ts';

export const CLOSE = 'M6 6l12 12M18 6 6 18';
export const PREVIOUS = 'm15 6-6 6 6 6';
export const CHECK = 'm5 13 4 4L19 7';
export const PENCIL = 'M4 20l1-5L16 4l4 4L9 19z';
export const ALERT = 'M12 3a9 9 0 1 0 .01 0M12 8v5m0 3v.01';
export const SHIELD = 'M12 3 5 6v6c0 4 3 7 7 9 4-2 7-5 7-9V6zm-3 9 2 2 4-4';

/** Draws a path on a 24-unit grid, as a line in the current colour. */
export function icon(path: string, className = ''): TemplateResult {
  return html`<svg viewBox="0 0 24 24" aria-hidden="true" class=${className}><path d=${path} /></svg>`;
}

export function iconButton(
  label: string,
  path: string,
  onClick: (event: MouseEvent) => unknown,
  options: { part?: string; class?: string; description?: string; pressed?: boolean; disabled?: boolean } = {},
): TemplateResult {
  return html`<button
    type="button"
    class="icon ${options.class}"
    part=${options.part ?? nothing}
    title=${label}
    aria-label=${label}
    aria-description=${options.description ?? nothing}
    aria-pressed=${options.pressed ?? nothing}
    ?disabled=${options.disabled}
    @click=${onClick}
  >
    ${icon(path)}
  </button>`;
}

/** A disabled one keeps its focus and still reports clicks, so its handler must check. */
export function button(
  label: string,
  onClick: (event: MouseEvent) => unknown,
  className = '',
  disabled = false,
): TemplateResult {
  // prettier-ignore
  return html`<button type="button" class="button ${className}" aria-disabled=${disabled} @click=${onClick}>${label}</button>`;
}

export function notice(message: string, action?: unknown, className = ''): TemplateResult {
  return html`<div part="notice" class="notice ${className}">
    ${icon(ALERT)}<span><bdi>${message}</bdi></span
    >${action}
  </div>`;
}

/** Text that shows once the visitor unfolds it. */
export function folded(label: string, text: string): TemplateResult {
  return html`<details class="folded">
    <summary>${label}${icon(DOWN, 'chevron')}</summary>
    <p dir="auto" .textContent=${text}></p>
  </details>`;
}
