import { css } from 'lit';

/** A `data-long` table has equal columns, since sizing them to their content measures every row again for each new one. */
export const markdownStyles = css`
  .markdown {
    overflow-wrap: anywhere;
    > * {
      contain: content;
      overflow-clip-margin: 4px;
    }
    :is(p, ul, ol, blockquote, hr, .code-block, .table-block) {
      margin: 0.75em 0 0;
    }
    & p {
      white-space: pre-line;
    }
    :is(h1, h2, h3, h4, h5, h6) {
      margin: 1.1em 0 0;
      font-size: 1em;
      font-weight: 650;
      line-height: 1.3;
    }
    & h1 {
      font-size: 1.3em;
    }
    & h2 {
      font-size: 1.15em;
    }
    :is(ul, ol) {
      padding-inline: 1.6em 0;
    }
    :is(li + li, li > ul, li > ol) {
      margin-top: 0.3em;
    }
    > :first-child > :first-child,
    :is(li, blockquote) > :first-child {
      margin-top: 0;
    }
    & ul > li:has(> :first-child > label) {
      list-style: none;
    }
    & ul > li > :first-child input {
      float: inline-start;
      margin-block-start: 0.35em;
      margin-inline: -1.3em 0;
    }
    .display-formula {
      display: block;
      padding-block: 0.3em;
      overflow: auto hidden;
    }
    & li::marker {
      color: var(--_muted);
    }
    & input {
      margin: 0;
      margin-inline-end: 0.2em;
      vertical-align: -0.1em;
    }
    & strong {
      font-weight: 650;
    }
    & a {
      color: var(--_link);
      text-decoration: underline;
      text-underline-offset: 0.15em;
      cursor: pointer;
    }
    & img {
      max-width: 100%;
      border-radius: 0.5em;
    }
    & hr {
      border: 0;
      border-top: 1px solid var(--_border);
    }
    & blockquote {
      padding-inline-start: 0.9em;
      border-inline-start: 0.2em solid var(--_border);
      color: var(--_muted);
    }
    & code {
      padding: 0.1em 0.35em;
      border-radius: 0.35em;
      background: var(--_subtle);
      font:
        0.875em ui-monospace,
        Menlo,
        Consolas,
        monospace;
    }
    :focus-visible {
      outline: 2px solid var(--_link);
    }
    :is(pre, .table-block) {
      overflow-x: auto;
      outline-offset: -2px;
    }
    :is(.code-block, .table-block) {
      border: 1px solid var(--_border);
      border-radius: calc(var(--_radius) / 2);
    }
    .code-block {
      background: var(--_subtle);
    }
    .code-block > div {
      display: flex;
      align-items: center;
      justify-content: space-between;
      padding-inline-start: 1.1em;
      color: var(--_muted);
      font-size: 0.8em;
      -webkit-user-select: none;
      user-select: none;
    }
    & button {
      flex: none;
      padding: 0.6em 1.1em;
      border: 0;
      background: none;
      color: inherit;
      font: inherit;
      cursor: pointer;
    }
    & button:hover {
      color: var(--_text);
    }
    & pre {
      margin: 0;
      padding: 0 0.9em 0.75em;
    }
    & pre code {
      display: block;
      padding: 0;
      background: none;
      line-height: 1.55;
      tab-size: 2;
    }
    & code > span {
      display: block;
    }
    & table {
      min-width: 100%;
      border-spacing: 0;
      font-size: 0.93em;
      overflow-wrap: break-word;
    }
    :is(th, td) {
      padding: 0.45em 0.75em;
      vertical-align: top;
    }
    & th {
      background: var(--_subtle);
      font-weight: 650;
    }
    & th:not([align]) {
      text-align: start;
    }
    & td {
      border-top: 1px solid var(--_border);
    }
    [data-long] {
      &,
      > * {
        display: block;
        contain: layout;
      }
      & tr {
        display: grid;
        grid-auto-flow: column;
        grid-auto-columns: minmax(6em, 1fr);
      }
    }
  }
`;
