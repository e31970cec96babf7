import { css, html, type TemplateResult } from 'lit';
import { iconButton } from './buttons.ts';
import type { Panel } from '../panel/panel.ts';
import { allStrings } from '../strings/en-features.ts';

export const PREVIOUS = 'm15 6-6 6 6 6';

/** The frame of a view that takes the conversation's place. */
export function screen(panel: Panel, name: 'threads' | 'permissions', body: unknown): TemplateResult {
  const strings = allStrings(panel.strings);
  return html`<div part=${name} class="screen">
    <div class="screen-title">
      ${iconButton(strings.back, PREVIOUS, () => panel.show(), { class: 'mirrored' })}
      <h3>${strings[name]}</h3>
    </div>
    ${body}
  </div>`;
}

export const screenStyles = css`
  .screen {
    flex: 1;
    display: flex;
    flex-direction: column;
    width: min(100%, 50em);
    min-height: 0;
    margin: 0 auto;
  }
  .screen-title {
    display: flex;
    align-items: center;
    gap: 0.2em;
    padding: 0.5em 0.6em;
  }
  h3 {
    font-weight: 600;
  }
  .mirrored:dir(rtl) {
    scale: -1 1;
  }
  .screen-body {
    flex: 1;
    padding: 0.4em 0.6em;
    overflow: auto;
    overscroll-behavior: contain;
  }
  .screen ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .screen .empty {
    padding: 3em 1em;
    text-align: center;
    color: var(--_muted);
  }
`;
