import { css } from 'lit';

export const styles = css`
  :host {
    display: block;
    font:
      13px/1.45 system-ui,
      sans-serif;
    --faint: color-mix(in srgb, currentColor 12%, transparent);
  }
  :host([hidden]) {
    display: none;
  }
  header {
    display: flex;
    gap: 8px;
  }
  button {
    padding: 4px 10px;
    border: 1px solid color-mix(in srgb, currentColor 25%, transparent);
    border-radius: 8px;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  button:disabled {
    cursor: default;
    opacity: 0.5;
  }
  section {
    margin-top: 14px;
    padding-top: 12px;
    border-top: 1px solid var(--faint);
  }
  h3 {
    margin: 0;
    overflow: hidden;
    font-size: 14px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  section p {
    margin: 0 0 6px;
  }
  summary {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 2px 8px;
    padding: 6px 0;
    cursor: pointer;
    overflow-wrap: anywhere;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary:hover > b {
    text-decoration: underline;
  }
  .time,
  .facts {
    color: color-mix(in srgb, currentColor 75%, transparent);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  .track,
  .facts {
    display: grid;
    grid-column: 1 / -1;
  }
  .track {
    position: relative;
    height: 6px;
    margin-right: 3px;
    border-radius: 3px;
    background: var(--faint);
  }
  i {
    position: absolute;
    min-width: 3px;
    height: 100%;
    border-radius: 3px;
  }
  .request {
    background: #5b84d8;
  }
  .call {
    background: #2f9e6b;
  }
  .waiting {
    background: #dba53a;
  }
  .allow {
    color: light-dark(#1d6b45, #7fd6a6);
  }
  .ask {
    color: light-dark(#855700, #efc168);
  }
  .deny {
    color: light-dark(#b3261e, #ff9c94);
  }
  pre {
    max-height: 20em;
    margin: 0;
    padding: 8px;
    overflow: auto;
    border-radius: 6px;
    background: var(--faint);
    font-size: 11px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
`;
