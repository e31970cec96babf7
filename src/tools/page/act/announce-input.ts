import { viewOf } from '../dom/rendered-tree.ts';

export function announceInput(field: Element): void {
  const view = viewOf(field);
  const init = { bubbles: true, composed: true, inputType: 'insertText' };
  field.dispatchEvent(new view.InputEvent('input', init));
  field.dispatchEvent(new view.Event('change', { bubbles: true }));
}
