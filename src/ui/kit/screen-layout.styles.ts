import { css } from 'lit';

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
  .screen h3 {
    font-weight: 600;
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
