import { css } from 'lit';

export const callCardStyles = css`
  agent-chat-call-card {
    display: contents;
  }
  summary bdi {
    margin-inline-end: auto;
    color: var(--_text);
  }
  summary small {
    flex: none;
  }
  .done summary > :first-child {
    color: light-dark(#067647, #5fd49a);
  }
  .inset {
    padding: 0 0.8em 0.7em;
  }
  @media (prefers-reduced-motion: no-preference) {
    .spinner {
      animation: spin 1s linear infinite;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
`;
