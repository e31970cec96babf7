import { css } from 'lit';

export const questionCardStyles = css`
  agent-chat-question-card {
    display: contents;
  }
  .card.question {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.7em;
    padding: 0.9em;
    border-color: color-mix(in srgb, var(--_link) 55%, var(--_surface));
  }
  .question > h3 {
    font-size: 1em;
    font-weight: 600;
  }
  .question form {
    display: grid;
    gap: 0.7em;
  }
`;
