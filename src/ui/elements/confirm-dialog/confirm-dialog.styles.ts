import { css } from 'lit';

export const confirmDialogStyles = css`
  agent-chat-confirm-dialog {
    display: contents;
  }
  dialog[open] {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.8em;
    inset: 0 auto 0 var(--_centre);
    width: min(24em, var(--_room) - 2em);
    margin: auto 0;
    padding: 1.2em;
    translate: -50%;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.3);
    color: inherit;
    background: var(--_surface);
    box-shadow: 0 12px 40px #0004;
  }
  dialog h3 {
    font-weight: 600;
  }
  dialog::backdrop {
    background: #0005;
  }
  dialog p:has(:empty) {
    display: none;
  }
  .address {
    padding: 0.6em 0.8em;
    border-radius: calc(var(--_radius) * 0.7);
    font: 0.87em/1.5 monospace;
    background: var(--_subtle);
  }
  a.button.primary {
    border-color: transparent;
    color: var(--_on-accent);
    background: var(--_accent);
    text-decoration: none;
  }
`;
