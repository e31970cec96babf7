// Imports nothing, so that the element can start watching before the page tools load.

let kept: Range | undefined;

/** Moving to the message box clears the page's selection, so the last one made on the page is kept. */
export function watchSelection(): void {
  document.addEventListener('selectionchange', selectedRange);
}

export function selectedRange(): Range | undefined {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const host = (range?.startContainer.getRootNode() as ShadowRoot | undefined)?.host;
  if (range && !range.collapsed && !host?.localName.startsWith('agent-chat')) kept = range.cloneRange();
  else if (!document.querySelector('agent-chat:hover,agent-chat:focus-within')) kept = undefined;
  return kept;
}
