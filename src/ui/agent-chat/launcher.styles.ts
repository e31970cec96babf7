import { css } from '@lit/reactive-element';

/**
 * The element's own box, and the launcher. Comments stay outside the CSS, which every page downloads as it is written:
 * - `all: initial` stops what the page's rules set on the host from being inherited.
 * - `--_on-accent` is black or white, whichever has a contrast of at least 4.5 with the accent.
 */
export const launcherStyles = css`
  :host {
    display: contents;
  }
  :host([layout*='inline' i]) {
    display: block;
    height: var(--agent-chat-height, 680px);
  }
  :host([hidden]) {
    display: none;
  }
  .root {
    all: initial;
    display: block;
    visibility: inherit;
    font: var(--agent-chat-font-size, 15px) / 1.5 var(--agent-chat-font, system-ui, sans-serif);
    color-scheme: light dark;
    --_accent: var(--agent-chat-accent, #4f46e5);
    --_on-accent: lch(from var(--_accent) clamp(0, (49.44 - l) * 999, 100) 0 0);
    --_offset: var(--agent-chat-offset, 20px);
    --_bottom: calc(var(--_offset) + var(--agent-chat-lift, 0px));
  }
  .light {
    color-scheme: light;
  }
  .dark {
    color-scheme: dark;
  }
  svg {
    flex: none;
    width: 1.2em;
    height: 1.2em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  [part='launcher'] {
    position: fixed;
    z-index: 1;
    inset-inline-end: var(--_offset);
    bottom: var(--_bottom);
    display: grid;
    place-items: center;
    min-width: 56px;
    height: 56px;
    border: 1px solid transparent;
    border-radius: 28px;
    font: inherit;
    color: var(--_on-accent);
    background: var(--_accent);
    box-shadow: 0 4px 16px #0004;
    outline-offset: 3px;
    cursor: pointer;
  }
  [part='launcher'] svg {
    font-size: 22px;
  }
  .inline [part='launcher'],
  [aria-expanded='true'] > [name='launcher'],
  [aria-expanded='false'] > [name='launcher'] + svg {
    display: none;
  }
`;
