import { css } from 'lit';

export const threadListStyles = css`
  agent-chat-thread-list {
    display: contents;
  }
  .field.search {
    width: auto;
    margin: 0 1.1em 0.3em;
    border-color: transparent;
    background: var(--_subtle);
  }
  .thread {
    display: flex;
    align-items: center;
    min-height: 3.8em;
    padding-inline-end: 0.3em;
    border-radius: calc(var(--_radius) * 0.8);
  }
  .thread:is(:hover, :has([aria-current='true'])) {
    background: var(--_subtle);
  }
  .thread.renaming {
    gap: 0.3em;
    padding-inline-start: 0.3em;
  }
  .thread .icon {
    font-size: 0.9em;
  }
  .thread .open {
    flex: 1;
    display: grid;
    min-width: 0;
    padding: 0.5em 0.6em;
    border: 0;
    border-radius: inherit;
    background: none;
    text-align: start;
  }
  .thread .open > * {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .thread [aria-current='true'] > span {
    font-weight: 600;
  }
  @media (hover: hover) {
    .thread:not(:hover, :focus-within) .icon {
      opacity: 0;
    }
  }
  .thread-tools {
    padding: 0.7em 1.1em;
    border-top: 1px solid var(--_border);
    font-size: 0.93em;
  }
  .thread-tools > .button {
    margin-inline-start: auto;
  }
  .thread-tools > .icon {
    order: 1;
  }
`;
