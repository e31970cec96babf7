import { css } from 'lit';

export const fileListStyles = css`
  agent-chat-file-list {
    display: contents;
  }
  .files {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
    width: 100%;
    max-height: 11em;
    margin: 0 0 0.3em;
    padding: 0;
    overflow: auto;
    font-size: 0.85em;
  }
  .user > * > .files {
    grid-area: 1 / 1 / 2 / 3;
    justify-content: end;
    max-height: none;
  }
  .files li {
    display: flex;
    align-items: center;
    gap: 0.4em;
    max-width: min(15em, 100%);
    height: 3em;
    padding: 0 0.4em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_subtle);
  }
  .files bdi {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .files bdi:last-child {
    margin-inline-end: 0.4em;
  }
  .files li > svg {
    font-size: 1.3em;
    color: var(--_link);
  }
  .files canvas {
    flex: none;
    width: 2.2em;
    border-radius: calc(var(--_radius) * 0.6);
  }
`;
