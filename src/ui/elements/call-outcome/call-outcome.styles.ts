import { css } from 'lit';

export const callOutcomeStyles = css`
  agent-chat-call-outcome {
    display: block;
  }
  .busy .call-undo {
    display: none;
  }
  .call-undo,
  .call-outcome {
    margin-top: -0.2em;
    padding-inline-start: 2.6em;
    color: var(--_muted);
  }
  .call-outcome.uncertain,
  .card.error:not(:has(.declined, .stopped)) summary > :first-child {
    color: var(--_danger);
  }
`;
