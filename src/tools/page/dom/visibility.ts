/** Whether an element takes part in the layout. Safari has `checkVisibility` only from 17.4. */
export function hasBox(element: Element): boolean {
  return element.checkVisibility?.() ?? element.getClientRects().length > 0;
}

export function isVisible(element: Element): boolean {
  return hasBox(element) && getComputedStyle(element).visibility === 'visible';
}
