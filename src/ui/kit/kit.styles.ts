import { css } from 'lit';

/** What every element of the panel may use: text, buttons, notices and cards. */
export const kitStyles = css`
  [part='panel'] {
    --_subtle: color-mix(in srgb, var(--_text) 5%, var(--_surface));
    --_danger: light-dark(#b42318, #ff9c92);
  }
  * {
    scrollbar-width: thin;
  }
  h2,
  h3,
  p {
    margin: 0;
    font-size: 1em;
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
    -webkit-user-select: none;
    user-select: none;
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
  .mirrored:dir(rtl) {
    scale: -1 1;
  }
  .content .notice,
  .card {
    border-radius: var(--_radius);
  }
  .card {
    border: 1px solid var(--_border);
    font-size: 0.93em;
  }
  summary {
    display: flex;
    align-items: center;
    gap: 0.6em;
    padding: 0.55em 0.8em;
    border-radius: var(--_radius);
    color: var(--_muted);
  }
  summary::-webkit-details-marker {
    display: none;
  }
  [open] > summary .chevron {
    rotate: 180deg;
  }
`;
