import { css } from 'lit';

/** The sign of an approved run, and the badges on the launcher and on the Chats button. */
export const waitingCallsStyles = css`
  agent-chat-waiting-calls {
    display: contents;
    & .notice {
      margin-bottom: 0.9em;
      padding-block: 0.3em;
      font-size: 0.85em;
    }
  }
  [part='launcher'][aria-description]::after {
    content: '!';
    position: absolute;
    inset: -4px -4px auto auto;
    width: 18px;
    border: 2px solid #fff;
    border-radius: 50%;
    font: 700 12px/18px system-ui;
    color: #fff;
    background: #d92d20;
  }
  [part='threads-button'][aria-description] {
    position: relative;
  }
  [part='threads-button'][aria-description]::after {
    content: '';
    position: absolute;
    inset: 0.25em 0.25em auto auto;
    border: 0.28em solid #d92d20;
    border-radius: 50%;
  }
`;
