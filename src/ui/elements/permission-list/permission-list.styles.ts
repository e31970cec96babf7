import { css } from 'lit';

export const permissionListStyles = css`
  agent-chat-permission-list {
    display: contents;
  }
  .screen-body.permissions {
    padding: 0 1.1em 1em;
  }
  .permissions > p {
    font-size: 0.93em;
    color: var(--_muted);
  }
  .permissions h4 {
    margin: 1.3em 0 0.5em;
    font-size: 0.87em;
    font-weight: 600;
  }
  .permissions ul {
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  .permissions li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.8em;
    padding: 0.6em 0.8em;
  }
  .permissions li + li {
    border-top: 1px solid var(--_border);
  }
  .permissions small {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
  }
`;
