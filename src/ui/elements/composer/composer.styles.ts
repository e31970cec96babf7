import { css } from 'lit';

export const composerStyles = css`
  agent-chat-composer {
    display: contents;
  }
  [part='stop'] {
    color: var(--_text);
    background: var(--_border);
  }
  [part='stop'] path {
    fill: currentColor;
  }
`;
