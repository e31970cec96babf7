import { css } from 'lit';

export const guideCardStyles = css`
  agent-chat-guide-card {
    display: contents;
  }
  .guide-label {
    font-weight: 600;
    color: var(--_link);
  }
  [part='guide'] {
    inset: auto;
    width: max-content;
    max-width: min(22em, 100vw - 16px);
    margin: 0;
    padding: 0.7em 0.9em;
    overflow: visible;
    border: 1px solid var(--_link);
    border-radius: var(--_radius);
    outline: 0;
    color: var(--_text);
    background: var(--_surface);
    box-shadow: 0 6px 24px #0004;
    overflow-wrap: anywhere;
    & p {
      max-height: 30dvh;
      margin: 0.15em 0 0.6em;
      overflow-y: auto;
    }
    & .icon {
      position: absolute;
      top: 0.1em;
      inset-inline-end: 0.1em;
    }
    & :focus-visible {
      outline: 2px solid var(--_link);
      outline-offset: -2px;
    }
  }
  [part='guide'] .arrow {
    position: absolute;
    width: 12px;
    height: 12px;
    border: solid var(--_link);
    border-width: 1px 0 0 1px;
    background: inherit;
  }
  [data-side=''] > .arrow {
    visibility: hidden;
  }
  [data-side='bottom'] > .arrow {
    top: -7px;
    rotate: 45deg;
  }
  [data-side='left'] > .arrow {
    right: -7px;
    rotate: 135deg;
  }
  [data-side='top'] > .arrow {
    bottom: -7px;
    rotate: 225deg;
  }
  [data-side='right'] > .arrow {
    left: -7px;
    rotate: 315deg;
  }
`;
