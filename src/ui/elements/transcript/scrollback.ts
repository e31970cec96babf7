/** Calls `addRows` in the next frame, to put rows above the first, and keeps what the visitor is reading in its place. */
export function prependRows(scroller: HTMLElement, addRows: () => void): Promise<void> {
  let anchor: HTMLElement | null;
  let place = 0;
  requestAnimationFrame(() => {
    anchor = scroller.querySelector('agent-chat-row');
    if (anchor) place = anchor.offsetTop - scroller.scrollTop;
    addRows();
  });
  // Lit renders in microtasks, so every new row is complete before the same frame's next callback.
  return new Promise(requestAnimationFrame).then(() => {
    if (!anchor?.isConnected || !scroller.clientHeight) return;
    scroller.scrollTop = anchor.offsetTop - place;
    skipOffScreen(rowsBefore(anchor));
  });
}

function rowsBefore(anchor: HTMLElement): HTMLElement[] {
  const rows = [...anchor.parentElement!.children] as HTMLElement[];
  return rows.slice(0, rows.indexOf(anchor));
}

/** Lets the browser skip rows that are out of sight. Each keeps its measured height, so that nothing shifts. */
function skipOffScreen(rows: HTMLElement[]): void {
  const heights = rows.map((row) => {
    const { height, paddingTop, paddingBottom } = getComputedStyle(row);
    return `calc(${height} - ${paddingTop} - ${paddingBottom})`;
  });
  rows.forEach(({ style }, index) => {
    style.containIntrinsicHeight = `auto ${heights[index]}`;
    style.contentVisibility = 'auto';
  });
}
