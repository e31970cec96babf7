// What only older browsers download: those without `field-sizing`, which is before Safari 26.2 and Firefox 152.
import { css } from '@lit/reactive-element';

const colours = css`
  /* Safari 17 cannot derive one colour from another, and before 17.5 has no light-dark(). */
  @supports not (color: light-dark(lch(from red calc(l + 1) c h), red)) {
    div.root {
      --_on-accent: #fff;
    }
    .root [part='panel'] {
      --_surface: var(--agent-chat-surface, Canvas);
      --_text: var(--agent-chat-text, CanvasText);
      --_link: color-mix(in srgb, var(--_accent) 55%, var(--_text));
      --_danger: color-mix(in srgb, red 60%, var(--_text));
    }
  }
`;

const fittedTexts = new WeakMap<HTMLTextAreaElement, string>();

export function addFallbacks(root: ShadowRoot): void {
  // The panel may have been removed during the download, and an earlier panel may have done this already.
  if (!(root instanceof ShadowRoot) || root.adoptedStyleSheets.includes(colours.styleSheet!)) return;
  root.adoptedStyleSheets.push(colours.styleSheet!);
  const fitAll = (): void => root.querySelectorAll('textarea').forEach(fitToText);
  for (const type of ['input', 'focusin']) root.addEventListener(type, fitAll);
  // Text that is set from code fires no event, but the composer then sets the input's direction.
  new MutationObserver(fitAll).observe(root, { subtree: true, attributeFilter: ['dir', 'hidden'] });
  fitAll();
}

function fitToText(field: HTMLTextAreaElement): void {
  // Measuring forces a layout, and a hidden field cannot be measured.
  if (fittedTexts.get(field) === field.value || !field.offsetHeight) return;
  fittedTexts.set(field, field.value);
  field.style.height = '';
  if (field.value) field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
}
