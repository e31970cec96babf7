import { css } from 'lit';

/** The frame, the composer and the controls that every feature shares. */
export const styles = css`
  .root {
    --_surface: var(--agent-chat-surface, light-dark(#fff, #1b1c20));
    --_text: var(--agent-chat-text, light-dark(#18191d, #ededf0));
    --_muted: color-mix(in srgb, var(--_text) 68%, var(--_surface));
    --_border: color-mix(in srgb, var(--_text) 13%, var(--_surface));
    --_subtle: color-mix(in srgb, var(--_text) 5%, var(--_surface));
    --_link: light-dark(lch(from var(--_accent) min(l, 40) c h), lch(from var(--_accent) max(l, 72) min(c, 50) h));
    --_danger: light-dark(#b42318, #ff9c92);
    --_radius: var(--agent-chat-radius, 12px);
  }
  * {
    box-sizing: border-box;
    scrollbar-width: thin;
  }
  [hidden] {
    display: none !important;
  }
  h2,
  h3,
  p {
    margin: 0;
    font-size: 1em;
  }
  button,
  input,
  select,
  textarea {
    font: inherit;
    color: inherit;
  }
  button,
  summary {
    cursor: pointer;
  }
  small {
    font-size: 0.85em;
    color: var(--_muted);
  }
  [part='panel'] :focus-visible {
    outline: 2px solid var(--_link);
    outline-offset: -2px;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    user-select: none;
  }

  [part='panel'] {
    display: flex;
    flex-direction: column;
    overflow: clip;
    contain: strict;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.5);
    color: var(--_text);
    background: var(--_surface);
    overflow-wrap: anywhere;
  }
  [role='dialog'] {
    position: fixed;
    inset-inline-end: var(--_offset);
    bottom: calc(var(--_offset) + 68px);
    width: min(var(--agent-chat-width, 400px), 100vw - 2 * var(--_offset));
    height: min(var(--agent-chat-height, 680px), 100dvh - 2 * var(--_offset) - 68px);
    box-shadow: 0 12px 40px #0003;
  }
  .sidebar [role='dialog'] {
    inset-inline-end: 0;
    bottom: 0;
    height: 100%;
    border-radius: 0;
  }
  .sidebar > [aria-expanded='true'],
  .guard {
    display: none;
  }
  .inline,
  .inline > div,
  .inline [part='panel'] {
    height: 100%;
  }
  @media (max-width: 480px), (max-height: 480px) {
    .root [role='dialog'] {
      inset: var(--_viewport-top, 0) 0 auto;
      width: auto;
      height: var(--_viewport-height, 100%);
      border: 0;
      border-radius: 0;
    }
    .root > [aria-expanded='true'] {
      display: none;
    }
    /* The page is covered, so Tab must not wander into it. */
    .guard {
      display: block;
    }
  }
  [part='header'] {
    display: flex;
    align-items: center;
    padding: 0.65em;
    border-bottom: 1px solid var(--_border);
  }
  [part='header'] h2 {
    flex: 1;
    padding: 0 0.45em;
    overflow: hidden;
    font-weight: 600;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .body {
    flex: 1;
    position: relative;
  }
  .body > * {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
  }
  [inert] {
    visibility: hidden;
  }

  .icon {
    flex: none;
    display: grid;
    place-items: center;
    width: 2.3em;
    height: 2.3em;
    padding: 0;
    border: 0;
    border-radius: 50%;
    color: var(--_muted);
    background: none;
  }
  .button {
    flex: none;
    padding: 0.4em 0.9em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.7);
    font-size: 0.93em;
    font-weight: 500;
    color: var(--_text);
    background: var(--_surface);
  }
  :is(.icon, .button):hover,
  [aria-pressed='true'] {
    color: var(--_text);
    background: var(--_subtle);
  }
  [part='actions'] [aria-pressed='true'] path {
    fill: color-mix(in srgb, currentColor 25%, transparent);
  }
  button.primary,
  button.primary:hover {
    border-color: transparent;
    color: var(--_on-accent);
    background: var(--_accent);
  }
  [part='panel'] .primary:focus-visible {
    outline-offset: 2px;
  }
  button:disabled {
    opacity: 0.35;
    pointer-events: none;
  }
  .notice {
    display: flex;
    align-items: center;
    gap: 0.6em;
    padding: 0.6em 0.9em;
    font-size: 0.93em;
    background: var(--_subtle);
  }
  .notice > span {
    flex: 1;
  }
  .notice.error {
    background: color-mix(in srgb, var(--_danger) 9%, var(--_surface));
  }
  .notice.error > svg {
    color: var(--_danger);
  }

  [part='composer'] {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.2em;
    width: min(100% - 1.6em, 48em);
    margin: 0 auto 0.8em;
    padding: 0.4em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 2);
    position: relative;
    background: var(--_surface);
    box-shadow: 0 0 0.6em 0.6em var(--_surface);
  }
  [part='composer']:has(textarea:focus) {
    outline: 2px solid var(--_link);
    outline-offset: -1px;
  }
  [part='composer'] textarea[part] {
    flex: 1;
    width: 0;
    max-height: 9em;
    padding: 0.4em 0.3em;
    border: 0;
    outline: 0;
    background: none;
    resize: none;
    field-sizing: content;
  }
  @media (pointer: coarse) {
    /* iOS zooms in on a field whose text is any smaller. */
    input,
    select,
    textarea {
      font-size: max(1em, 16px);
    }
  }
  ::placeholder {
    color: var(--_muted);
  }
  [part='stop'] {
    color: var(--_text);
    background: var(--_border);
  }
  [part='stop'] path {
    fill: currentColor;
  }
  [name='footer']::slotted(*) {
    margin: -0.3em 1em 0.7em;
    font-size: 0.8em;
    text-align: center;
    color: var(--_muted);
  }
  @media (prefers-reduced-motion: no-preference) {
    [role='dialog'] {
      transition: translate 0.15s ease-out;
      @starting-style {
        translate: 0 10px;
      }
    }
  }
`;
