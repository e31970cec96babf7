import { css } from 'lit';

export const transcriptStyles = css`
  .follow-ups {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
  }
  agent-chat-transcript {
    display: contents;
  }
  [part='transcript'] {
    flex: 1;
    overflow: hidden auto;
    overscroll-behavior: contain;
    contain: strict;
  }
  .content {
    display: flex;
    flex-direction: column;
    max-width: 50em;
    min-height: 100%;
    margin: auto;
    padding: 0.8em 0;
  }
  [part='greeting'] {
    display: grid;
    gap: 0.5em;
    margin: auto 0;
    padding: 1.1em;
    text-align: center;
  }
  [part='greeting'] svg {
    margin: auto;
    padding: 0.26em;
    border-radius: 50%;
    font-size: 3em;
    color: var(--_link);
    background: color-mix(in srgb, var(--_accent) 14%, transparent);
  }
  [part='greeting'] p {
    margin: 0.3em 0 0.9em;
    font-size: 1.2em;
    font-weight: 600;
    text-wrap: balance;
  }
  [part='suggestion'] {
    padding: 0.7em 1em;
    border-radius: var(--_radius);
    font-weight: 400;
    text-align: start;
  }
  .jump .icon {
    position: absolute;
    z-index: 1;
    inset-inline: 0;
    margin: -3em auto;
    border: 1px solid var(--_border);
    background: var(--_surface);
    box-shadow: 0 2px 8px #0002;
  }
  .silence {
    padding: 0 1.4em;
  }
  .working {
    display: flex;
    gap: 0.3em;
    padding: 0.8em 1.2em;
  }
  .working i {
    border: 0.2em solid var(--_muted);
    border-radius: 50%;
  }
  @media (prefers-reduced-motion: no-preference) {
    .working i {
      animation: pulse 0.6s infinite alternate;
    }
    .working i + i {
      animation-delay: 0.2s;
    }
    .working i + i + i {
      animation-delay: 0.4s;
    }
  }
  @keyframes pulse {
    to {
      opacity: 0.2;
    }
  }
`;
