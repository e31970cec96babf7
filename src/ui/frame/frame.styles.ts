import { css } from '@lit/reactive-element';

/**
 * The frame's outline and input. Comments stay outside the CSS, which every page downloads as it is written:
 * - Fields on a touch screen are at least 16px, or iOS zooms in on them.
 * - Until the panel has brought its Close button, an open launcher moves off the input and stands in for that.
 * - A bubble or paragraph directly in the frame is a held message or a failure, shown while there is no panel.
 */
export const frameStyles = css`
  * {
    box-sizing: border-box;
  }
  [hidden] {
    display: none !important;
  }
  button,
  input,
  select,
  textarea {
    font: inherit;
    color: inherit;
  }
  @media (pointer: coarse) {
    input,
    select,
    textarea {
      font-size: max(1em, 16px);
    }
  }
  [part='panel'] {
    --_surface: var(--agent-chat-surface, light-dark(#fff, #1b1c20));
    --_text: var(--agent-chat-text, light-dark(#18191d, #ededf0));
    --_muted: color-mix(in srgb, var(--_text) 68%, var(--_surface));
    --_border: color-mix(in srgb, var(--_text) 13%, var(--_surface));
    --_link: light-dark(lch(from var(--_accent) min(l, 40) c h), lch(from var(--_accent) max(l, 72) min(c, 50) h));
    --_radius: var(--agent-chat-radius, 12px);
    display: flex;
    flex-direction: column;
    overflow: clip;
    contain: strict;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.5);
    color: var(--_text);
    background: var(--_surface);
    overflow-wrap: anywhere;
  }
  [role='dialog'] {
    position: fixed;
    inset-inline-end: var(--_offset);
    bottom: calc(var(--_bottom) + 68px);
    width: min(var(--agent-chat-width, 400px), 100vw - 2 * var(--_offset));
    height: min(var(--agent-chat-height, 680px), 100dvh - var(--_offset) - var(--_bottom) - 68px);
    box-shadow: 0 12px 40px #0003;
  }
  .sidebar [role='dialog'] {
    inset-inline-end: 0;
    bottom: 0;
    height: 100%;
    border-radius: 0;
  }
  .sidebar > [aria-expanded='true'] {
    top: 8px;
  }
  .inline,
  .inline [part='panel'] {
    height: 100%;
  }
  @media (max-width: 480px), (max-height: 480px) {
    .root [role='dialog'] {
      inset: var(--_viewport-top, 0) 0 auto;
      width: auto;
      height: var(--_viewport-height, 100%);
      border: 0;
      border-radius: 0;
    }
    .root > [aria-expanded='true'] {
      top: 8px;
    }
  }
  .bubble {
    padding: 0.55em 0.95em;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 1.5);
    color: var(--_on-accent);
    background: var(--_accent);
    white-space: pre-wrap;
  }
  [part='panel'] > .bubble {
    align-self: end;
    margin: 0.8em 1.1em 0;
    &:first-child {
      margin-top: 5em;
    }
  }
  [part='panel'] > p {
    margin: auto;
    padding: 2em;
  }
  [part='composer'] {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.2em;
    width: min(100% - 1.6em, 48em);
    margin: auto auto 0.8em;
    padding: 0.4em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 2);
    position: relative;
    background: var(--_surface);
    box-shadow: 0 0 0.6em 0.6em var(--_surface);
  }
  [part='composer']:has(textarea:focus) {
    outline: 2px solid var(--_link);
    outline-offset: -1px;
  }
  [part='composer'] textarea[part] {
    flex: 1;
    width: 0;
    max-height: 9em;
    padding: 0.4em 0.3em;
    border: 0;
    outline: 0;
    background: none;
    resize: none;
    field-sizing: content;
  }
  ::placeholder {
    color: var(--_muted);
  }
`;
