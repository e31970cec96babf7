import { css } from 'lit';

export const formStyles = css`
  .field {
    width: 100%;
    min-width: 0;
    padding: 0.45em 0.7em;
    border: 1px solid color-mix(in srgb, var(--_text) 45%, var(--_surface));
    border-radius: calc(var(--_radius) * 0.7);
    background: var(--_surface);
  }
  textarea.field {
    display: block;
    max-height: 14em;
    resize: none;
    field-sizing: content;
  }
  [type='checkbox'] {
    width: 1.15em;
    height: 1.15em;
    margin: 0;
    accent-color: var(--_accent);
  }
  .check {
    display: flex;
    align-items: center;
    gap: 0.5em;
    min-height: 24px;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em;
  }
  .buttons.end {
    justify-content: end;
  }
  .button.quiet {
    padding-inline: 0.5em;
    border-color: transparent;
    color: var(--_muted);
  }
  button.button.danger {
    border-color: transparent;
    color: #fff;
    background: #c4281c;
  }
`;
