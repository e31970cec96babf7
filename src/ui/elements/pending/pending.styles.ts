import { css } from 'lit';

export const pendingStyles = css`
  agent-chat-pending {
    display: contents;
  }
  .queued > small {
    grid-column: 1;
    margin: 0.8em;
    white-space: nowrap;
  }
  .queued .bubble {
    border: 1px dashed var(--_muted);
    color: var(--_text);
    background: none;
  }
`;
