import { css } from 'lit';

export const otherBranchesStyles = css`
  agent-chat-other-branches {
    display: contents;
  }
  .other-branches {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.4em;
    padding-inline-start: 0.7em;
    border-inline-start: 2px dashed var(--_border);
  }
`;
