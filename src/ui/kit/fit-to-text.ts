const fittedTexts = new WeakMap<HTMLTextAreaElement, string>();

/** Does the work of `field-sizing: content` where that is missing: before Safari 26.2 and Firefox 152. */
export function fitToText(field: EventTarget | null): void {
  if (!(field instanceof HTMLTextAreaElement) || globalThis.CSS?.supports?.('field-sizing', 'content')) return;
  // Measuring forces a layout, and a hidden field cannot be measured.
  if (fittedTexts.get(field) === field.value || !field.offsetHeight) return;
  fittedTexts.set(field, field.value);
  field.style.height = '';
  if (field.value) field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
}
