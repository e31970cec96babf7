import { html, type TemplateResult } from 'lit';
import { iconButton, PREVIOUS } from './buttons.ts';
import type { ExtraElement } from './extra-element.ts';

/** A view that takes the conversation's place. */
export type Screen = 'threads' | 'permissions';

/** Puts a title and a Back button above a screen's body. */
export function screenLayout(element: ExtraElement, name: Screen, body: unknown): TemplateResult {
  const { strings } = element;
  return html`<div part=${name} class="screen">
    <div class="screen-title">
      ${iconButton(strings.back, PREVIOUS, () => element.fire('leave-screen'), { class: 'mirrored' })}
      <h3>${strings[name]}</h3>
    </div>
    ${body}
  </div>`;
}
