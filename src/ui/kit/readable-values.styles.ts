import { css } from 'lit';

export const valueStyles = css`
  .values {
    padding: 0.6em 0.8em;
    border-radius: calc(var(--_radius) * 0.7);
    background: var(--_subtle);
  }
  .values dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 0.25em 1em;
    margin: 0;
  }
  .values :is(dt, i) {
    color: var(--_muted);
  }
  .values dd {
    margin: 0;
  }
  .values dd:has(dl) {
    grid-column: 1 / -1;
    padding-inline-start: 0.8em;
    border-inline-start: 2px solid var(--_border);
  }
  .values ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .values li + li {
    margin-top: 0.3em;
    padding-top: 0.3em;
    border-top: 1px solid var(--_border);
  }
  .value {
    white-space: pre-wrap;
  }
  .value mark {
    margin: 0 0.15em;
    padding: 0 0.3em;
    border-radius: 4px;
    font: 0.8em monospace;
    color: #000;
    background: #fdd663;
  }
`;
