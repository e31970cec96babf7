import { css } from '@lit/reactive-element';

/** An inline panel is a popover while it lodges in a dialog. `data-place` is set by placement.ts. */
export const besidePageStyles = css`
  .inline:has([part='panel'][popover]) {
    display: contents;
  }
  .root.inline [part='panel'][popover] {
    inset: auto;
    inset-inline-end: var(--_offset);
    bottom: var(--_offset);
    width: min(var(--agent-chat-width, 400px), 100vw - 2 * var(--_offset));
    height: min(680px, 100dvh - 2 * var(--_offset));
    margin: 0;
    padding: 0;
    box-shadow: 0 12px 40px #0003;
  }
  .root.root[data-place='across'] :is([part='panel'][part], [part='launcher']) {
    inset-inline: var(--_offset) auto;
  }
  .root.sidebar[data-place='across'] [part='panel'][part] {
    inset-inline-start: 0;
  }
  .root.root:is([data-place='bottom'], [data-place='top']) {
    & [part='panel'][part] {
      inset-block: auto 0;
      height: min(44dvh, var(--_viewport-height, 100dvh));
      min-height: min(11em, 100dvh);
      border: 1px solid var(--_border);
      border-radius: calc(var(--_radius) * 1.5);
    }
    & > [aria-expanded='true'],
    & .guard,
    & [data-status='approval'] [part='header'] {
      display: none;
    }
    & [part='header'] {
      padding-block: 0;
    }
  }
  .root.root.root[data-place='bottom'] [part='panel'][part] {
    bottom: max(0px, 100dvh - var(--_viewport-top, 0px) - var(--_viewport-height, 100dvh));
    border-end-start-radius: 0;
    border-end-end-radius: 0;
  }
  .root.root.root[data-place='top'] [part='panel'][part] {
    inset-block: var(--_viewport-top, 0) auto;
    border-start-start-radius: 0;
    border-start-end-radius: 0;
  }
  .grip {
    flex: none;
    order: -1;
    height: 24px;
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
    &::before {
      content: '';
      display: block;
      width: 40px;
      margin: auto;
      border-top: 4px solid var(--_muted);
      border-radius: 2px;
    }
  }
  [data-place='top'] .grip {
    order: 1;
  }
`;

/** An inline element takes up no room in the dialog that it lodges in. */
export const awayStyles = css`
  :host {
    display: contents !important;
  }
`;
