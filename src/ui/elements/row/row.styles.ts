import { css } from 'lit';

export const rowStyles = css`
  .row {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.4em;
    padding: 0.25em 1.1em;
    contain: content;
  }
  .row.found {
    background: color-mix(in srgb, var(--_accent) 10%, transparent);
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
  .row .markdown {
    margin-top: 0.2em;
  }
  .bubble:empty,
  .row:not(:last-child) .resume,
  .busy .resume {
    display: none;
  }
  .folded {
    font-size: 0.87em;
    color: var(--_muted);
  }
  .folded summary {
    gap: 0.2em;
    width: fit-content;
    padding: 0.35em 0.2em;
    border-radius: 4px;
  }
  .folded p {
    margin-inline-start: 0.3em;
    padding-inline-start: 0.8em;
    border-inline-start: 2px solid var(--_border);
    white-space: pre-wrap;
  }
`;
