import { css } from 'lit';

export const transcriptStyles = css`
  [part='transcript'] {
    flex: 1;
    overflow: hidden auto;
    overscroll-behavior: contain;
    contain: strict;
  }
  .content {
    display: flex;
    flex-direction: column;
    max-width: 50em;
    min-height: 100%;
    margin: auto;
    padding: 0.8em 0;
  }
  .row {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.4em;
    padding: 0.25em 1.1em;
    contain: content;
  }
  .user {
    display: grid;
    grid-template-columns: minmax(min-content, 1fr) auto;
    justify-items: end;
    align-items: end;
    margin: 0.4em 0;
  }
  .user > * {
    grid-area: 2 / 2;
  }
  .user [part='actions'] {
    grid-column: 1;
    margin: 0.4em 0.2em;
  }
  .row > .markdown {
    margin-top: 0.2em;
  }
  .bubble:empty,
  .row:not(:last-child) .resume,
  .busy .resume {
    display: none;
  }
  .busy .when-idle {
    visibility: hidden;
  }
  [part='actions'] {
    display: flex;
    align-items: center;
    margin: 0 -0.5em;
    font-size: 0.85em;
  }
  @media (hover: hover) {
    .row:not(:hover, :focus-within, :last-child) [part='actions'] > .icon,
    .row:not(:hover, :focus-within) .user [part='actions'] > .icon {
      opacity: 0;
    }
  }
  .down svg {
    rotate: 180deg;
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
  summary bdi {
    margin-inline-end: auto;
    color: var(--_text);
  }
  summary small {
    flex: none;
  }
  .done summary > :first-child {
    color: light-dark(#067647, #5fd49a);
  }
  [open] > summary .chevron {
    rotate: 180deg;
  }
  .inset {
    padding: 0 0.8em 0.7em;
  }

  [part='greeting'] {
    display: grid;
    gap: 0.5em;
    margin: auto 0;
    padding: 1.1em;
    text-align: center;
  }
  [part='greeting'] svg {
    margin: auto;
    padding: 0.26em;
    border-radius: 50%;
    font-size: 3em;
    color: var(--_link);
    background: color-mix(in srgb, var(--_accent) 14%, transparent);
  }
  [part='greeting'] p {
    margin: 0.3em 0 0.9em;
    font-size: 1.2em;
    font-weight: 600;
    text-wrap: balance;
  }
  [part='suggestion'] {
    padding: 0.7em 1em;
    border-radius: var(--_radius);
    font-weight: 400;
    text-align: start;
  }
  .jump .icon {
    position: absolute;
    z-index: 1;
    inset-inline: 0;
    margin: -3em auto;
    border: 1px solid var(--_border);
    background: var(--_surface);
    box-shadow: 0 2px 8px #0002;
  }
  .working {
    display: flex;
    gap: 0.3em;
    padding: 0.8em 1.2em;
  }
  .working i {
    border: 0.2em solid var(--_muted);
    border-radius: 50%;
  }
  @media (prefers-reduced-motion: no-preference) {
    .spinner {
      animation: spin 1s linear infinite;
    }
    .working i {
      animation: pulse 0.6s infinite alternate;
    }
    .working i + i {
      animation-delay: 0.2s;
    }
    .working i + i + i {
      animation-delay: 0.4s;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  @keyframes pulse {
    to {
      opacity: 0.2;
    }
  }
`;
