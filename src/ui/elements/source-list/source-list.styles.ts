import { css } from 'lit';

export const sourceListStyles = css`
  agent-chat-source-list {
    display: contents;
  }
  .sources {
    font-size: 0.87em;
    color: var(--_muted);
  }
  .sources ul {
    display: grid;
    grid-template-columns: 100%;
    gap: 0.3em;
    margin: 0.3em 0 0;
    padding: 0;
    list-style: none;
  }
  .sources a {
    display: block;
    padding: 0.4em 0.7em;
    border: 1px solid var(--_border);
    border-radius: 8px;
    color: var(--_text);
    text-decoration: none;
    overflow-wrap: anywhere;
  }
  .sources a:hover {
    border-color: var(--_accent);
    text-decoration: underline;
  }
`;
