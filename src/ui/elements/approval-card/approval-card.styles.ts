import { css } from 'lit';

export const approvalCardStyles = css`
  agent-chat-approval-card {
    display: contents;
  }
  [part='panel']:has(.answers-in-view) .jump {
    display: none;
  }
  .approval [aria-disabled='true'] {
    opacity: 0.6;
  }
  .card.approval {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.7em;
    padding: 0.9em 0.9em 0.5em;
    border-color: color-mix(in srgb, var(--_link) 55%, var(--_surface));
  }
  .approval-label {
    display: flex;
    align-items: center;
    gap: 0.35em;
    margin-bottom: 0.3em;
    font-weight: 600;
    color: var(--_link);
  }
  .approval h3 {
    font-size: 1.1em;
    font-weight: 600;
  }
  .approval .muted {
    color: var(--_muted);
  }
  .approval .notice {
    border-radius: calc(var(--_radius) * 0.7);
  }
  .approval del {
    color: var(--_muted);
  }
  .approval ins {
    font-weight: 600;
    text-decoration: none;
  }
  .answers .button {
    flex: 1;
    padding-block: 0.55em;
    font-size: 1em;
  }
  .extras {
    justify-content: center;
    margin-top: -0.3em;
  }
`;
