import { css } from 'lit';

/** The header, and the controls that every feature shares. */
export const styles = css`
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
    user-select: none;
  }

  .sidebar > [aria-expanded='true'],
  .guard {
    display: none;
  }
  .covered > :is([part='transcript'], .jump, [part='composer'], [name='footer']) {
    display: none !important;
  }
  @media (max-width: 480px), (max-height: 480px) {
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

  [part='stop'] {
    color: var(--_text);
    background: var(--_border);
  }
  [part='stop'] path {
    fill: currentColor;
  }
`;
