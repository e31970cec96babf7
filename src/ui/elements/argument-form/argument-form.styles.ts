import { css } from 'lit';

export const argumentFormStyles = css`
  .fields {
    display: grid;
    gap: 0.5em;
    min-width: 0;
  }
  fieldset.fields {
    margin: 0;
    padding: 0.4em 0.7em 0.7em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.7);
  }
  .fields > .button {
    justify-self: start;
  }
  .member {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
  }
`;
