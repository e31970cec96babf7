import { css } from 'lit';

export const messageActionsStyles = css`
  .busy .when-idle {
    visibility: hidden;
  }
  [part='actions'] {
    display: flex;
    align-items: center;
    margin: 0 -0.5em;
    font-size: 0.85em;
  }
  @media (hover: hover) {
    .row:not(:hover, :focus-within, :last-child) [part='actions'] > .icon,
    .row:not(:hover, :focus-within) .user [part='actions'] > .icon {
      opacity: 0;
    }
  }
  .down svg {
    rotate: 180deg;
  }
  [part='actions'] [aria-pressed='true'] path {
    fill: color-mix(in srgb, currentColor 25%, transparent);
  }
`;
