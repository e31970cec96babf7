import { css } from 'lit';

/** The `.guard` elements show only on a full-screen panel, where they keep Tab from wandering into the covered page. */
export const panelStyles = css`
  [name='footer']::slotted(*) {
    margin: -0.3em 1em 0.7em;
    font-size: 0.8em;
    text-align: center;
    color: var(--_muted);
  }
  agent-chat-panel {
    display: contents;
  }
  .sidebar > [aria-expanded='true'],
  .guard {
    display: none;
  }
  .covered :is([part='transcript'], .jump, [part='composer'], [name='footer']) {
    display: none !important;
  }
  @media (max-width: 480px), (max-height: 480px) {
    .root > [aria-expanded='true'] {
      display: none;
    }
    [role='dialog'] > .guard {
      display: block;
    }
  }
  @media (prefers-reduced-motion: no-preference) {
    [role='dialog'] {
      transition: translate 0.15s ease-out;
      @starting-style {
        translate: 0 10px;
      }
    }
  }
  [part='header'] {
    display: flex;
    align-items: center;
    padding: 0.65em;
    border-bottom: 1px solid var(--_border);
  }
  [part='header'] h2 {
    flex: 1;
    padding: 0 0.45em;
    overflow: hidden;
    font-weight: 600;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
`;
